package io.jenkins.plugins.devicebenchmark.pages;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.Examples;
import io.jenkins.plugins.devicebenchmark.Jobs;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jvnet.hudson.test.JenkinsRule;
import org.openqa.selenium.Rectangle;

/** An administrator in Chromium, who clicks only what the getting-started page names, and expects what it quotes. */
final class Newcomer implements AutoCloseable {
    static final String PAGE = "getting-started.md";

    /** With this system property set to true, the manual's screenshots are written anew. */
    static final String SCREENSHOTS = "devbench.screenshots";

    private static final int WINDOW_WIDTH = 1400;
    private static final int PANEL_WIDTH = 980;
    private static final int BORDER = 12;
    private static final int LARGEST_SCREENSHOT = 150_000;

    private final Path docs = Jobs.root().resolve("docs");
    private final Chromium browser = new Chromium();
    private final String home;

    Newcomer(JenkinsRule jenkins) throws Exception {
        home = jenkins.getURL().toString();
        browser.resize(WINDOW_WIDTH);
        browser.open(home + "login");
        browser.find("#j_username").sendKeys("admin");
        browser.find("#j_password").sendKeys("admin");
        browser.follow("[name=Submit]");
    }

    Chromium browser() {
        return browser;
    }

    void open(String path) {
        browser.open(home + path);
    }

    void openResults(Run<?, ?> build) throws Exception {
        open(build.getUrl());
        choose("Benchmark Results");
    }

    /** Opens the form that approves a build, and fills it in. */
    void review(Run<?, ?> build) throws Exception {
        openResults(build);
        choose("Approve as thresholds");
        browser.find(named("label", "Reason") + " input").sendKeys("A good build");
    }

    void approve(Run<?, ?> build) throws Exception {
        review(build);
        choose("Approve");
    }

    void choose(String label) throws Exception {
        browser.follow(named("a, button", label));
    }

    /** A selector of the element with a label that the page has in bold. A button may add a count to its label. */
    String named(String kinds, String label) throws IOException {
        assertThat(Files.readString(docs.resolve(PAGE))).contains("**" + label + "**");
        Object found = browser.script("""
                const one = [...document.querySelectorAll(arguments[0])].find(one => one.checkVisibility()
                    && one.innerText.trim().replace(/\\s*\\(?\\d.*/, '') === arguments[1]);
                one?.setAttribute('data-named', arguments[1]);
                return one !== undefined;
                """, kinds, label);
        assertThat(found).as("'%s' in %s", label, browser.shown("body")).isEqualTo(true);
        return "[data-named='" + label + "']";
    }

    /** The log has each line of one of the page's quotations, but for its numbers and where its lines are wrapped. */
    static void expectQuotation(int index, Run<?, ?> build) throws IOException {
        String log = JenkinsRule.getLog(build);
        for (String line : Examples.blocks(PAGE, "text").get(index).lines().toList()) {
            assertThat(log)
                    .containsPattern(Stream.of(line.strip().split("\\s+"))
                            .map(word -> Pattern.quote(word).replaceAll("-?\\d+(\\.\\d+)?", "\\\\E-?[\\\\d.]+\\\\Q"))
                            .collect(Collectors.joining("\\s+")));
        }
    }

    /** Checks that the manual has a screenshot, or takes it: the main panel, down to the end of an element. */
    void photograph(String name, String last) throws IOException {
        Path file = docs.resolve("images").resolve(name);
        if (Boolean.getBoolean(SCREENSHOTS)) {
            browser.resize(WINDOW_WIDTH + PANEL_WIDTH - browser.find(".db-page").getRect().width);
            browser.script("""
                    document.activeElement.blur();
                    scrollTo({top: 0, behavior: 'instant'});
                    document.getAnimations().forEach(one => one.cancel());
                    """);
            browser.script("return Promise.all([...document.images].map(image => image.decode().catch(() => {})))");
            Rectangle panel = browser.find(".db-page").getRect();
            Rectangle end = browser.find(last).getRect();
            BufferedImage window = ImageIO.read(new ByteArrayInputStream(browser.screenshot()));
            BufferedImage part = window.getSubimage(
                    panel.x - BORDER,
                    panel.y - BORDER,
                    panel.width + 2 * BORDER,
                    end.y + end.height - panel.y + 2 * BORDER);
            ImageIO.write(part, "png", file.toFile());
            browser.resize(WINDOW_WIDTH);
        }
        assertThat(Files.size(file)).as(name).isLessThan(LARGEST_SCREENSHOT);
    }

    @Override
    public void close() {
        browser.close();
    }
}
