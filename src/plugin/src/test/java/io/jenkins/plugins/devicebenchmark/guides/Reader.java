package io.jenkins.plugins.devicebenchmark.guides;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.pages.Chromium;
import java.io.IOException;
import java.util.List;
import org.openqa.selenium.WebElement;

/** Someone who follows a guide in a browser, and finds links, buttons and fields only by the labels that it gives. */
final class Reader {
    /** An element's own text, without the signs that follow a label. */
    private static final String LABEL = """
            const label = one => [...one.childNodes].filter(child => child.nodeType === Node.TEXT_NODE)
                .map(child => child.data.trim()).find(text => text)?.replace(/[:,\\s\\u2026]+$/, '');
            const boxOf = one => getComputedStyle(one).display === 'contents' ? one.parentElement : one;
            const shown = scope => [...document.querySelectorAll(scope + ' *')].filter(one => boxOf(one).checkVisibility());
            """;

    private final Chromium browser;
    private final String root;
    private final Guide guide;

    Reader(Chromium browser, String root, Guide guide) {
        this.browser = browser;
        this.root = root;
        this.guide = guide;
    }

    Reader signIn(String user) throws Exception {
        browser.open(root + "login");
        browser.find("[name=j_username]").sendKeys(user);
        browser.find("[name=j_password]").sendKeys(user);
        browser.follow("button[name=Submit]");
        return this;
    }

    Reader open(String address) {
        browser.open(root + address);
        return look();
    }

    /** Follows a link or a button to another page. */
    Reader choose(String label) throws Exception {
        return choose("body", label);
    }

    Reader choose(String scope, String label) throws Exception {
        mark(scope, label);
        browser.follow("[data-chosen]");
        return look();
    }

    /** Follows a link that the guide cannot name. */
    Reader follow(String selector) throws Exception {
        browser.follow(selector);
        return look();
    }

    /** Clicks a button or a checkbox that stays on the page. */
    Reader press(String label) throws IOException {
        mark("body", label).click();
        return look();
    }

    Reader fillIn(String label, String text) throws IOException {
        return fillIn("body", label, text);
    }

    Reader fillIn(String scope, String label, String text) throws IOException {
        WebElement field = mark(scope, label);
        ("input".equals(field.getTagName()) ? field : browser.find("[data-chosen] input")).sendKeys(text);
        return this;
    }

    /** Waits until the page has reloaded itself with such an element. */
    Reader await(String selector) throws Exception {
        browser.await("document.readyState === 'complete' && !!document.querySelector(\"" + selector + "\")");
        return look();
    }

    String read(String selector) {
        return String.join("\n", browser.shown(selector));
    }

    private WebElement mark(String scope, String label) throws IOException {
        assertThat(guide.quotedLabels()).as("the labels that the guide gives").contains(label);
        Object found = browser.script(LABEL + """
                document.querySelector('[data-chosen]')?.removeAttribute('data-chosen');
                const found = shown(arguments[0]).filter(one => (one.placeholder || label(one)) === arguments[1])
                    .map(one => one.closest('a, button, label, input')).find(one => one);
                found?.setAttribute('data-chosen', '');
                found?.scrollIntoView({block: 'center', behavior: 'instant'});
                return found ?? document.body.innerText;
                """, scope, label);
        assertThat(found).as("what has the label " + label).isInstanceOf(WebElement.class);
        return (WebElement) found;
    }

    private Reader look() {
        Object labels = browser.script(
                LABEL + "return shown('body').map(one => one.placeholder || label(one)).filter(text => text)");
        guide.sawLabels(((List<?>) labels).stream().map(Object::toString).toList());
        return this;
    }
}
