package io.jenkins.plugins.devicebenchmark.pages;

import static io.jenkins.plugins.devicebenchmark.pages.HandedResultsStep.publish;
import static io.jenkins.plugins.devicebenchmark.pages.HandedResultsStep.series;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.model.Run;
import hudson.plugins.git.GitSCM;
import io.jenkins.plugins.devicebenchmark.Desk;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;
import io.jenkins.plugins.devicebenchmark.runner.GitRepository;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.htmlunit.Page;
import org.htmlunit.html.DomElement;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The way from a red build to its cause. The commands on the page are given to a real shell. */
class FailedSeriesPageTest extends OneJenkins {
    private static final String KEY = "k3y-of-the-lab";

    @TempDir
    private Path folder;

    @AfterAll
    static void forbidLocalCheckouts() {
        GitSCM.ALLOW_LOCAL_CHECKOUT = false;
    }

    @AfterEach
    void letEverybodyIn() {
        jenkins.jenkins.disableSecurity();
    }

    private static void approve(WorkflowRun build, String name) throws IOException {
        new Administration(new JobStore(build.getParent()).ledger(), new Signature("admin", Instant.now(), "Good"))
                .approve(
                        List.of(build.getAction(BuildAction.class).candidates()),
                        key -> key.name().contains(name));
    }

    private static String addressOfWorst(WorkflowRun build) {
        SeriesView worst = SeriesView.worstFirst(
                        build.getAction(BuildAction.class).assessment())
                .get(0);
        return build.getUrl() + "benchmarks/series/" + worst.key().id() + "/";
    }

    private static String text(String address) throws Exception {
        return jenkins.createWebClient()
                .withJavaScriptEnabled(false)
                .goTo(address, null)
                .getWebResponse()
                .getContentAsString();
    }

    /** Runs a line of a series' page in a folder, and returns what it printed, with its exit status on the last line. */
    private String onDesk(Path desk, String page, String line) throws Exception {
        Files.writeString(desk.resolve("applied.json"), text(page + "applied.json"));
        return new Desk(folder, Map.of("API_TOKEN", KEY, "BUILD", "true")).run(desk, line);
    }

    private static void assertReadable(Chromium browser) {
        assertThat(browser.faintInTheDark()).isEmpty();
        browser.resize(500);
        assertThat(browser.tooWide()).isEmpty();
        assertThat(browser.scrollsSideways()).isFalse();
        browser.resize(1400);
    }

    @Test
    void shouldNameTheCommitsAndGiveACommandThatFailsOnADeskToo() throws Exception {
        GitSCM.ALLOW_LOCAL_CHECKOUT = true;
        GitRepository codec = GitRepository.create(folder.resolve("codec"));
        codec.commit("Add the tool", "it's.sh", "[ \"$1\" = " + KEY + " ] && [ \"$MODE\" ] && cat figures");
        String good = codec.commit("Start", "figures", "name,value,unit\ndecode,100,ms\n");
        String script = """
                node {
                    git url: '%s', branch: 'main'
                    withEnv(['API_TOKEN=%s']) { withBenchmarkDevice(%s, ignoreLoad: true, env: ['MODE=%s']) {
                        commandBenchmark command: "sh \\"${WORKSPACE}/it's.sh\\" ${API_TOKEN}", results: '-', warmup: 0
                    } }
                }
                publishBenchmarks()
                """;
        WorkflowJob job = job("codec");
        approve(build(job, Result.SUCCESS, script.formatted(codec.folder(), KEY, Jobs.LOCAL, "a $(b)")), "decode");
        codec.commit("Fix <b>spelling</b>", "README", "A codec");
        String bad = codec.commit("Decode twice", "figures", "name,value,unit\ndecode,200,ms\n");
        String page =
                addressOfWorst(build(job, Result.FAILURE, script.formatted(codec.folder(), KEY, Jobs.LOCAL, "c")));

        assertThat(text(page)).doesNotContain(KEY, jenkins.jenkins.getRootDir().toString());
        try (Chromium browser = new Chromium()) {
            browser.open(jenkins.getURL() + page);
            assertThat(browser.shown(".db-lead").get(0)).contains("100.0% slower than the threshold", "worse");
            assertThat(browser.shown("#db-since").get(0))
                    .contains(
                            "first build in which it fails", "#1, with 100 ms", "Decode twice", "Fix <b>spelling</b>");
            assertThat(browser.shown("#db-circumstances tbody tr")).containsExactly("Settings: --env MODE\ta $(b)\tc");
            assertThat((Number) browser.script(
                            "return document.querySelector('.db-run-line').getBoundingClientRect().bottom"))
                    .matches(bottom -> bottom.intValue() < 900, "on the first screen");
            assertThat(onDesk(
                            codec.folder(), page, browser.shown(".db-run-line").get(0)))
                    .contains("100.0% higher (worse) than the threshold")
                    .doesNotContain(KEY)
                    .endsWith("exit 1");
            assertThat(browser.shown(".db-bisect-line"))
                    .singleElement()
                    .asString()
                    .contains(good, bad);
            assertReadable(browser);

            browser.follow("#db-compare");
            assertThat(browser.shown(".db-answers").get(0)).contains("Decode twice", "a $(b)");
            assertThat(browser.errors()).isEmpty();
        }

        Visitors visitors = new Visitors(jenkins);
        for (String path : List.of(page, job.getUrl() + "benchmarks/compare/")) {
            assertThat(visitors.get("builder", path).body()).contains("a $(b)");
            assertThat(visitors.get("reader", path).body())
                    .contains("--env MODE", "set to another value")
                    .doesNotContain("$(b)", "MODE=c");
        }
        assertThat(visitors.get("reader", page + "applied.json").body())
                .contains("decode")
                .doesNotContain("$(b)");
        assertThat(visitors.get("reader", page).body())
                .contains("href=\"applied.json\"", "--reference=applied.json --out");
        Run.ARTIFACTS.setEnabled(true);
        try {
            assertThat(visitors.get("reader", page).body())
                    .contains("Run/Artifacts")
                    .doesNotContain("href=\"applied.json\"");
        } finally {
            Run.ARTIFACTS.setEnabled(false);
        }
    }

    @Test
    void shouldKeepTheTracesOfAFailedImportFromTheWorkspaceAlone() throws Exception {
        String json = """
                {"context": {"build": {"model": "Pixel", "fingerprint": "os-1"}}, "benchmarks": [
                 {"name": "scroll", "className": "Feed", "totalRunTimeNs": 1, "metrics": {"timeNs": {"runs": %s}},
                  "profilerOutputs": [{"label": "Trace <i>0</i>", "filename": "scroll 0.perfetto-trace"},
                   {"label": "Trace 1", "filename": "../../../config.xml"}, {"label": "Trace 2", "filename": "link"}]}]}""";
        String script = """
                node {
                    writeFile file: 'out/app-benchmarkData.json', text: '''%s'''
                    writeFile file: 'out/scroll 0.perfetto-trace', text: 'slices'
                    sh 'ln -sf "$JENKINS_HOME/config.xml" out/link'
                    publishBenchmarks results: 'out/*.json'
                    publishBenchmarks()
                }
                """;
        IntFunction<String> results = level ->
                json.formatted(IntStream.range(level, level + 20).boxed().toList());
        WorkflowJob job = job("app");
        WorkflowRun first = build(job, Result.SUCCESS, script.formatted(results.apply(1000)));
        approve(first, "Feed");
        WorkflowRun failed = build(job, Result.FAILURE, script.formatted(results.apply(2000)));

        assertThat(first.getArtifacts()).noneMatch(artifact -> artifact.relativePath.contains("traces"));
        jenkins.assertLogContains("Kept 1 of the 3 traces", failed);
        String address = addressOfWorst(failed);
        HtmlPage page = jenkins.createWebClient().withJavaScriptEnabled(false).goTo(address);
        assertThat(page.getElementById("db-traces").asNormalizedText())
                .contains("Trace <i>0</i> 1 KiB", "config.xml Not kept. Its path", "link Not kept. A link");
        assertThat(page.<DomElement>querySelector("#db-traces a")
                        .<Page>click()
                        .getWebResponse()
                        .getContentAsString())
                .isEqualTo("slices");
        Path desk = folder.resolve("desk");
        TextFiles.write(desk.resolve("out/app-benchmarkData.json"), results.apply(2000));
        assertThat(onDesk(desk, address, page.querySelector(".db-run-line").getTextContent()))
                .contains("Feed.scroll.timeNs")
                .endsWith("exit 1");

        first.delete();
        failed.deleteArtifacts();
        assertThat(text(address)).contains("(deleted)", "no longer among the artifacts", "Threshold and #2");
    }

    private static Series on(String profile, String name, double millis) {
        return series(name, millis).withKey(SeriesKey.of(profile, name)).withFacts(Map.of("model", profile));
    }

    private static WorkflowRun publishTwoProfiles(WorkflowJob job, double slowest) throws Exception {
        return publish(job, on("new & <b>", "start", 8), on("old", "start", slowest), on("old", "stop", 5));
    }

    @Test
    void shouldCompareFromTheLastGoodBuildOrAcrossProfilesAndKeepAFilter() throws Exception {
        WorkflowJob job = job("phones");
        approve(publishTwoProfiles(job, 10), "");
        publishTwoProfiles(job, 20);
        publishTwoProfiles(job, 20);
        String home = jenkins.getURL() + job.getUrl();
        publishTwoProfiles(job("other phones"), 40);

        publishTwoProfiles(job, 20).delete();
        assertThat(text(job.getUrl() + "1/benchmarks/")).contains("No thresholds yet");
        assertThat(text(job.getUrl() + "benchmarks/compare/"))
                .contains("The base is the last good build", "1/benchmarks/\">#1<");
        assertThat(text(job.getUrl() + "benchmarks/compare/?baseJob=other+phones"))
                .contains("other phones #1", "-50.0%");
        assertThat(text(job.getUrl() + "benchmarks/compare/?profile=none")).contains("has no series of the profile");
        try (Chromium browser = new Chromium()) {
            browser.open(home + "3/");
            assertThat(browser.shown(".db-summary li > .db-name")).startsWith("start old");
            browser.open(home + "3/benchmarks/");
            assertThat(browser.shown("#side-panel a")).contains("Console Output");
            browser.find("#db-search").sendKeys("start");
            browser.find(".db-chip[data-state=fail]").sendKeys(Keys.ENTER);
            browser.follow(".db-row a");
            assertThat(browser.shown("#db-since").get(0)).contains("first failed in #2", "good build is #1");
            browser.back();
            browser.script("location.reload(); window.oldPage = true");
            browser.await("!window.oldPage && document.querySelectorAll('.db-row[hidden]').length === 2");
            assertThat(browser.shown(".db-chip[aria-pressed=true] .db-verdict, .db-chip > :last-child"))
                    .containsExactly("Fail", "1", "1");
            assertReadable(browser);

            browser.follow("#db-compare");
            assertThat(browser.shown("#db-sides a")).containsExactly("#1", "#3");
            browser.open(home + "3/benchmarks/");
            browser.follow("#db-compare-profiles");
            assertThat(browser.shown(".db-row").get(0)).contains("start", "8 ms", "20 ms", "+150.0%");
            assertThat(browser.shown("#db-circumstances tbody tr")).containsExactly("Device: model\tnew & <b>\told");
            browser.await("document.querySelector('.db-graph img').naturalWidth > 0");
            assertReadable(browser);
            assertThat(browser.errors()).isEmpty();
        }
    }
}
