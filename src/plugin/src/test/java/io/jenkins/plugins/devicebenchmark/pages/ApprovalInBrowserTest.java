package io.jenkins.plugins.devicebenchmark.pages;

import static io.jenkins.plugins.devicebenchmark.pages.HandedResultsStep.publish;
import static io.jenkins.plugins.devicebenchmark.pages.HandedResultsStep.series;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerEntry;
import io.jenkins.plugins.devicebenchmark.core.model.Budget;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The approval story in a real browser, as someone who may only read and approve, under the enforced policy. */
class ApprovalInBrowserTest extends OneJenkins {
    private static Visitors visitors;

    @BeforeAll
    static void secure() throws IOException {
        visitors = new Visitors(jenkins);
    }

    private static void logIn(Chromium browser, String address) throws Exception {
        browser.open(jenkins.getURL() + "login?from=" + URI.create(address).getPath());
        browser.find("#j_username").sendKeys("approver");
        browser.find("#j_password").sendKeys("approver");
        browser.follow("[name=Submit]");
        browser.errors();
    }

    private static Series[] cases(double firstCase) {
        return IntStream.range(0, 45)
                .mapToObj(index -> series("compiler.group" + index % 3 + ".case" + index, index == 0 ? firstCase : 10))
                .toArray(Series[]::new);
    }

    @Test
    void shouldApproveEditRevokeRevertAndUpload(@TempDir Path folder) throws Exception {
        WorkflowJob job = job("driver");
        publish(job, cases(10));
        publish(job, cases(10.02));
        Ledger ledger = new JobStore(job).ledger();
        String home = jenkins.getURL() + job.getUrl();
        try (Chromium browser = new Chromium()) {
            logIn(browser, home);
            approveSomeOfTwoBuilds(browser);
            assertThat(ledger.current().all())
                    .hasSize(15)
                    .allMatch(threshold -> threshold.reference().runs().size() == 12);
            assertThat(browser.shown("#entry-1").get(0))
                    .contains(
                            "approver", "Two good builds", "build 1", "build 2", "bench", "10.01 ms", "All 15 changes");

            jenkins.assertBuildStatus(Result.FAILURE, publish(job, cases(20)));
            findTheFailure(browser, home);
            browser.find("[name=reason]").sendKeys("Slower on purpose");
            browser.follow("#db-approve");
            assertThat(ledger.newestFirst().findFirst().orElseThrow().changes()).hasSize(1);
            jenkins.assertBuildStatusSuccess(publish(job, cases(20)));

            Thresholds approved = ledger.current();
            String misspelt =
                    "{\"name\": \"compiler.gruop0\", \"unit\": \"ms\", \"better\": \"lower\", \"runs\": [{\"samples\": [7]}]},";
            Path file = Files.writeString(
                    folder.resolve("saved.json"),
                    visitors.get("approver", job.getUrl() + "benchmarks/thresholds/download")
                            .body()
                            .replaceFirst("\\[", "[" + misspelt));
            browser.find("#db-all").click();
            browser.find("[name=margin]").sendKeys("7");
            confirm(browser, "#db-edit");
            assertThat(ledger.current().all())
                    .hasSize(15)
                    .allMatch(threshold -> threshold.margin().equals(OptionalDouble.of(7)));
            browser.find("#db-in-force label").click();
            confirm(browser, "#db-revoke");
            assertThat(ledger.current().all()).hasSize(14);
            confirm(browser, "#entry-4 .db-revert");
            assertThat(ledger.current().all()).hasSize(15);
            browser.follow("#entry-1 .db-all-changes");
            assertThat(browser.shown(".db-row")).hasSize(15);
            browser.follow(".db-revert");
            assertThat(browser.shown("#db-later .db-entry")).hasSize(4);
            browser.follow("#db-cancel");
            browser.find("[name=file]").sendKeys(file.toString());
            confirm(browser, "#db-upload");
            assertThat(ledger.current()).isEqualTo(approved);
            assertThat(browser.errors()).isEmpty();

            browser.script(
                    "const s = document.createElement('script'); s.text = 'window.ran = true'; document.body.append(s)");
            assertThat(browser.script("return window.ran"))
                    .as("an inline script, which the policy forbids")
                    .isNull();
        }
    }

    private static void approveSomeOfTwoBuilds(Chromium browser) throws Exception {
        browser.follow(".db-waiting a");
        browser.find("[name=builds] input").sendKeys(", 1");
        browser.follow("[name=builds] button");
        assertThat(browser.address()).endsWith("review?builds=2%2C+1");
        assertThat(browser.shown(".db-group__toggle strong"))
                .containsExactly("compiler.group0", "compiler.group1", "compiler.group2");
        assertThat(browser.shown(".db-row"))
                .as("what is chosen is not folded away")
                .hasSize(45);
        browser.find("#db-none").click();
        assertThat(browser.shown("#db-chosen")).containsExactly("0 / 45");
        assertThat(browser.find("#db-approve").isEnabled()).isFalse();
        browser.find("#db-search").sendKeys("GROUP0 bench");
        assertThat(browser.shown(".db-row")).hasSize(15);
        browser.find(".db-graph__toggle").click();
        browser.await("document.querySelector('.db-graph img').naturalWidth === 1720");
        browser.find("#db-all").click();
        browser.find("[name=reason]").sendKeys("Two good builds");
        browser.follow("#db-approve");
    }

    private static void findTheFailure(Chromium browser, String home) throws Exception {
        browser.open(home + "3/benchmarks/");
        assertThat(browser.shown(".db-row .db-name a")).containsExactly("compiler.group0.case0");
        browser.find(".db-chip[data-state=pass]").click();
        assertThat(browser.shown(".db-row")).hasSize(14);
        browser.find("#db-search").sendKeys("nothing");
        assertThat(browser.shown(".db-no-match")).containsExactly("No series matches.");
        browser.open(home);
        browser.script("document.querySelector('a.db-spot:last-child').dispatchEvent(new Event('mouseenter'))");
        browser.await("document.querySelector('.tippy-content')?.textContent.startsWith('Build 3: 20 ms') === true");
        browser.follow("a.db-spot:last-child");
        browser.follow(".jenkins-app-bar a[href*=review]");
    }

    private static void confirm(Chromium browser, String button) throws Exception {
        browser.follow(button);
        browser.find("[name=reason]").sendKeys("A reason");
        browser.follow("#db-confirm");
        assertThat(browser.shown("#db-made")).hasSize(1);
    }

    @Test
    void shouldApproveOnlyWhatIsSeenAndWasReviewed() throws Exception {
        WorkflowJob job = job("careful");
        visitors.approve(
                "admin",
                publish(job, series("same", 10), series("meant", 10), series("other", 10), series("gone", 1)),
                "Good");
        Series once = series("meant", 15);
        for (int build = 2; build <= 3; build++) {
            publish(
                    job,
                    series("same", 10),
                    series("other", 11.2 + build / 1e3),
                    once.withRuns(once.runs().subList(0, 1)),
                    series("gone", 1).withRuns(List.of()).withProblem(Problem.GONE));
        }
        Ledger ledger = new JobStore(job).ledger();
        try (Chromium browser = new Chromium()) {
            logIn(browser, jenkins.getURL() + "benchmark-approvals/");
            assertThat(browser.shown("#db-approvals").get(0)).contains("2 failed, 1 gone");
            browser.follow("a[href*='careful/benchmarks/thresholds/review']");
            assertThat(browser.shown("#db-unmeasured").get(0)).contains("gone, bench");
            assertThat(browser.shown("#db-chosen")).containsExactly("2 / 3");
            browser.find("#db-search").sendKeys("meant");
            assertThat(browser.shown("#db-effects").get(0))
                    .isEqualToIgnoringWhitespace("Worse 1 Fewer runs than now: 1 Hidden, and so left out: 1");
            assertThat(browser.shown(".db-row").get(0)).contains("6 runs give way to 1", "1.5% \u2192 5.0%");

            browser.find("#db-builds").sendKeys(", 99");
            browser.find("[name=approve] [name=reason]").sendKeys("Slower on purpose");
            browser.follow("#db-approve");
            assertThat(browser.shown("#db-refusal").get(0)).contains("'99' does not exist");
            browser.back();
            browser.await("document.querySelector('#db-chosen').textContent === '1 / 3'");
            browser.find("#db-builds").clear();
            browser.find("#db-builds").sendKeys("2-3");
            browser.find("[name=approve] [name=reason]").clear();
            browser.find("[name=approve] [name=reason]").sendKeys("Slower on purpose");
            browser.follow("#db-approve");
            assertThat(browser.shown("#db-refusal").get(0)).contains("not those that were reviewed");
            assertThat(browser.shown(".db-source a")).containsExactly("#2", "#3");

            visitors.post(
                    "admin",
                    job.getUrl() + "benchmarks/thresholds/edit",
                    "series",
                    once.key().id(),
                    "level",
                    "16",
                    "reason",
                    "The new target");
            browser.follow("#db-approve");
            assertThat(browser.shown("#db-meanwhile").get(0)).contains("admin", "The new target", "10 ms", "16 ms");
            assertThat(browser.shown("#db-chosen")).containsExactly("0 / 3");
            assertThat(ledger.state().entries()).isEqualTo(2);

            browser.find("#db-search").sendKeys("meant");
            browser.find("#db-all").click();
            browser.follow("#db-approve");
            LedgerEntry<?, ?> entry = ledger.newestFirst().findFirst().orElseThrow();
            assertThat(entry.describe() + ": " + entry.signature().why())
                    .isEqualTo("Approved meant from build 2, build 3: Slower on purpose");
        }
    }

    private static void retype(Chromium browser, String field, String text) {
        browser.find(field).clear();
        browser.find(field).sendKeys(text);
    }

    @Test
    void shouldSetChangeAndRemoveABudgetInABrowser() throws Exception {
        WorkflowJob job = job("frames");
        Series[] measured = {series("frame.<i>menu", 10), series("frame.race", 18), series("load", 900)};
        visitors.approve("admin", publish(job, measured), "Good");
        String home = jenkins.getURL() + job.getUrl();

        try (Chromium browser = new Chromium()) {
            logIn(browser, home + "benchmarks/thresholds/");
            browser.find("[name=budget] [name=name]").sendKeys("frame.*");
            browser.find("[name=budget] [name=limit]").sendKeys("p99 under 16.7 MB");
            browser.follow("#db-budget");
            assertThat(browser.shown("#db-refusal").get(0)).contains("frame.<i>menu", "is in 'ms'");
            browser.errors();

            retype(browser, "[name=budget] [name=limit]", "p99 under 16.7 ms");
            confirm(browser, "#db-budget");
            assertThat(browser.shown("#db-budgets .db-name")).containsExactly("frame.<i>menu", "frame.race");
            assertThat(browser.shown("#entry-2").get(0)).contains("Set the budgets of", "p99 under 16.7 ms");

            jenkins.assertBuildStatus(Result.FAILURE, publish(job, measured));
            browser.open(home + "2/benchmarks/series/" + measured[1].key().id() + "/");
            assertThat(browser.shown(".db-reason").get(0))
                    .startsWith("18.02 ms breaks its budget")
                    .contains("The budget 'p99 under 16.7 ms' is broken: its p99 is 18.02 ms");

            browser.open(home + "benchmarks/thresholds/");
            retype(browser, "#db-budgets tr:last-child [name=limit]", "p99 under 20 ms");
            confirm(browser, "#db-budgets tr:last-child .db-change-budget");
            confirm(browser, "#db-budgets tr:first-child .db-remove-budget");
            assertThat(browser.errors()).isEmpty();
        }
        assertThat(new JobStore(job).thresholds().budgets().bySeries())
                .isEqualTo(Map.of(measured[1].key(), List.of(Budget.parse("p99 under 20 ms"))));
        jenkins.assertBuildStatusSuccess(publish(job, measured));
    }
}
