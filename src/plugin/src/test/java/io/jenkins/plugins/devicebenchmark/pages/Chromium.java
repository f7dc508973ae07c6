package io.jenkins.plugins.devicebenchmark.pages;

import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.runner.Prerequisite;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The system's Chromium, headless. Nothing is downloaded. */
public final class Chromium implements AutoCloseable {
    private final ChromeDriver driver;

    public Chromium() {
        ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
        options.addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1400,1400");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    public void open(String address) {
        driver.get(address);
    }

    public void resize(int width) {
        driver.manage().window().setSize(new Dimension(width, 1400));
    }

    /** What of the page reaches beyond the right edge of the window. */
    public List<?> tooWide() {
        return (List<?>) script("""
                return [...document.querySelectorAll('#main-panel *')]
                    .filter(one => one.checkVisibility() && !one.closest('.db-stacked > thead')
                        && one.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
                    .map(one => one.tagName + '.' + one.className);
                """);
    }

    /** In a narrow window that is so low that it has a scroll bar at its side. */
    boolean scrollsSideways() {
        Dimension before = driver.manage().window().getSize();
        driver.manage().window().setSize(new Dimension(500, 500));
        Object wider = script("return document.documentElement.scrollWidth > document.documentElement.clientWidth");
        driver.manage().window().setSize(before);
        return Boolean.TRUE.equals(wider);
    }

    void back() {
        driver.navigate().back();
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of each element that can be seen. */
    public List<String> shown(String selector) {
        Object texts = script(
                "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility({visibilityProperty: true})).map(e => e.innerText)",
                selector);
        return ((List<?>) texts).stream().map(text -> text.toString().strip()).toList();
    }

    /** Clicks something that leads to another page, and waits for that page. */
    public void follow(String selector) throws Exception {
        script(
                "window.oldPage = true; document.querySelector(arguments[0]).scrollIntoView({block: 'center', behavior: 'instant'})",
                selector);
        find(selector).click();
        await("!window.oldPage && document.readyState === 'complete'");
    }

    public void await(String condition) throws Exception {
        Jobs.await(condition, () -> Boolean.TRUE.equals(script("return " + condition)));
    }

    String address() {
        return driver.getCurrentUrl();
    }

    /** Errors of scripts, failed requests and violations of the content security policy, since the last call. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Gives the page a dark background and light text, as Jenkins' dark theme does, and returns our texts that then lack contrast. */
    List<?> faintInTheDark() {
        return (List<?>) script("""
                const root = document.documentElement;
                root.dataset.theme = 'dark';
                const style = document.head.appendChild(document.createElement('style'));
                style.textContent = '* { transition: none !important }';
                Object.entries({'--background': '#10101a', '--card-background': '#181822', '--table-background': '#181822',
                        '--text-color': '#ffffff', '--text-color-secondary': '#98a0b8', '--accent-color': '#5888ff'})
                    .forEach(([name, colour]) => root.style.setProperty(name, colour));
                const pixel = document.createElement('canvas').getContext('2d', {willReadFrequently: true});
                const luminance = colours => {
                    colours.forEach(colour => { pixel.fillStyle = colour; pixel.fillRect(0, 0, 1, 1); });
                    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data].map(part => (part / 255) ** 2.2);
                    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
                };
                const layers = one => one ? [...layers(one.parentElement), getComputedStyle(one).backgroundColor] : ['#10101a'];
                const texts = [...document.querySelectorAll('.db-page :not(.jenkins-button)')].filter(one => one.checkVisibility()
                    && [...one.childNodes].some(child => child.nodeType === Node.TEXT_NODE && child.data.trim()));
                return texts.length === 0 ? ['The page has no text'] : texts.filter(one => {
                    const ratio = luminance([...layers(one), getComputedStyle(one).color]) / luminance(layers(one));
                    return Math.max(ratio, 1 / ratio) < 3;
                }).map(one => one.className + ': ' + one.innerText);
                """);
    }

    /** What the window shows, as a PNG. */
    byte[] screenshot() {
        return driver.getScreenshotAs(OutputType.BYTES);
    }

    public Object script(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File onPath(String program) {
        Optional<File> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
        Prerequisite.assume(found.isPresent(), program);
        return found.orElseThrow();
    }
}
