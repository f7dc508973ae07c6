package io.jenkins.plugins.devicebenchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hudson.ExtensionList;
import hudson.FilePath;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import io.jenkins.plugins.devicebenchmark.agent.OpenLeases;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.core.accept.Fingerprint;
import io.jenkins.plugins.devicebenchmark.core.accept.Sighting;
import io.jenkins.plugins.devicebenchmark.core.accept.Sightings;
import io.jenkins.plugins.devicebenchmark.core.alert.AlertBook;
import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.archive.EarlierJson;
import io.jenkins.plugins.devicebenchmark.core.checks.BuildChecks;
import io.jenkins.plugins.devicebenchmark.core.checks.Check;
import io.jenkins.plugins.devicebenchmark.core.conformance.ConformanceRun;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.gate.KeptFile;
import io.jenkins.plugins.devicebenchmark.core.gate.TermsJson;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.ProvisosInForce;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.ledger.Verification;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Provisos;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.view.TextSummary;
import io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkDeviceWrapper;
import io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkPublisher;
import io.jenkins.plugins.devicebenchmark.labels.OfferBenchmarkDevices;
import io.jenkins.plugins.devicebenchmark.pages.BisectionAction;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import io.jenkins.plugins.devicebenchmark.steps.UnpublishedResults;
import io.jenkins.plugins.devicebenchmark.store.BisectionSummary;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import io.jenkins.plugins.devicebenchmark.store.Checkouts;
import io.jenkins.plugins.devicebenchmark.store.ConformanceRecords;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import io.jenkins.plugins.devicebenchmark.store.JobUpkeep;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Opens Jenkins homes that the real plugin wrote. Those files never change: a format that grows gets a new folder. */
@Tag("quick")
class StoredFormatsTest extends OneJenkins {
    @Test
    void shouldOpenEverythingThatVersionOneStored() throws Exception {
        StoredHome.open(jenkins, "home-1");
        WorkflowJob job = jenkins.jenkins.getItemByFullName("example", WorkflowJob.class);

        Ledger ledger = new JobStore(job).ledger();
        assertThat(ledger.newestFirst()).hasSize(2);
        assertThat(ledger.current().all()).hasSize(5);

        WorkflowRun build = job.getBuildByNumber(3);
        BuildAction action = build.getAction(BuildAction.class);
        assertThat(action.getSummary().getHeadline()).isEqualTo("Regression: 1 failed, 4 passed.");
        assertThat(ThresholdsJson.read(new BuildStore(build).published().resolve(Archive.CANDIDATES))
                        .all())
                .hasSize(5);
        JudgedSeries worst = TextSummary.worstFirst(action.assessment()).get(0);
        assertThat(worst.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(worst.series().runs()).hasSize(6);
        assertThat(worst.series().value().orElseThrow()).isCloseTo(28.26, within(0.01));

        History history = new JobStore(job).history();
        assertThat(history.series()).hasSize(5);
        assertThat(history.trend(history.find(worst.series().key().id()).orElseThrow(), 10)
                        .points())
                .extracting(TrendPoint::verdict)
                .containsExactly(Verdict.NO_THRESHOLD, Verdict.PASS, Verdict.FAIL);

        assertThat(action.getSummary().getSuites()).isEmpty();
        String trend =
                job.getUrl() + "benchmarks/series/" + worst.series().key().id() + "/";
        assertThat(page(trend).getElementById("db-points").asNormalizedText())
                .contains("28.26")
                .doesNotContain("Control", "Drift");

        FreeStyleProject freestyle = jenkins.jenkins.getItemByFullName("freestyle", FreeStyleProject.class);
        assertThat(freestyle
                        .getBuildWrappersList()
                        .get(BenchmarkDeviceWrapper.class)
                        .getDevice()
                        .model)
                .isEqualTo("Pixel 9");
        assertThat(freestyle.getBuilders()).hasSize(4);
        assertThat(freestyle.getPublishersList().get(BenchmarkPublisher.class).getSettings().onRegression)
                .isEqualTo("UNSTABLE");
        assertThat(BenchmarkDefaults.get().getMinBattery()).isEqualTo(40);

        assertMovesBaselinesIntoTheLedger(job);
    }

    /** The exports have most of it. The rest is read here as a later build or a page would. */
    @Test
    void shouldOpenEverythingThatHasGrownSince() throws Exception {
        StoredHome home = StoredHome.open(jenkins, "home-2");
        for (String name : List.of("decisions", "pairs", "pictures", "redacted", "baselines")) {
            assertThat(Verification.of(new JobStore(stored(name)).ledger()).faults())
                    .as(name)
                    .isEmpty();
        }

        JobStore pairs = new JobStore(stored("pairs"));
        assertThat(pairs.ledger().subjects().all())
                .hasSize(1)
                .allSatisfy(pairs.ledger().subjects()::verify);
        Series paired = ResultsJson.read(published("pairs", 2).resolve(ResultsJson.FILE_NAME))
                .series()
                .get(0);
        assertThat(paired.control().orElseThrow().pairs()).hasSizeGreaterThan(2);
        assertThat(new JobStore(stored("pictures"))
                        .thresholds()
                        .all()
                        .get(0)
                        .reference()
                        .runs())
                .allMatch(run -> run.drawing().isPresent());
        assertThat(stored("bisection")
                        .getLastBuild()
                        .getAction(BisectionAction.class)
                        .bisection()
                        .map(found -> new BisectionSummary(found).getTitle()))
                .contains("Take 6");
        assertThat(new JobStore(stored("file")).thresholdFile()).contains("limits.json");
        assertThat(new KeptFile(folderOf("file").resolve("threshold-files/job"))
                        .read()
                        .orElseThrow()
                        .thresholds()
                        .all())
                .hasSize(1);
        assertThat(new ConformanceRecords(stored("baselines")).approvedRuns()).hasSize(1);
        assertOpensDecisions(home);
    }

    @Test
    void shouldOpenLandedChangesBranchesAndABuildThatWasUnderWay() throws Exception {
        // Jenkins reads its leases once. With the stored one, it would keep the build open for its agent.
        assertThat(OpenLeases.get().all()).isEmpty();
        StoredHome.open(jenkins, "home-3");

        Ledger ledger = new JobStore(stored("landing")).ledger();
        assertThat(Verification.of(ledger).faults()).isEmpty();
        assertThat(new ProvisosInForce(ledger.inForce()).open()).containsOnlyKeys("8");
        Sighting open = new Sightings(ledger).of("8").get(0);
        assertThat(open.fingerprint().head()).isEqualTo("1aed687f03e4b450094dbc6da2fef0ab959f8463");
        assertThat(open.shares().get(SeriesKey.of("default", "decode")).amount())
                .isCloseTo(49.875, within(0.001));
        assertThat(Fingerprint.parse(TextFiles.read(published("landing", 4).resolveSibling("change.json")), "change"))
                .isEqualTo(open.fingerprint());
        assertThat(Sighting.parse(TextFiles.read(published("landing", 3).resolveSibling("landed.json")), "landed"))
                .isEqualTo(Map.of("7", new Sightings(ledger).of("7").get(0)));
        Path checks = new BuildStore(stored("landing").getBuildByNumber(3)).checks();
        assertThat(new BuildChecks(checks, report -> "").withoutVerdict())
                .extracting(Check::name)
                .as("the checks that had passed")
                .containsExactly("Decoder");

        assertThat(new JobStore(stored("driver/slower")).thresholds().all())
                .extracting(threshold -> threshold.key().name())
                .containsExactly("a");
        assertThat(new JobStore(stored("borrower")).referenceJob()).contains("driver/main");
        assertPublishesWhatWasFinished(jenkins.jenkins.getItemByFullName("unfinished", FreeStyleProject.class));
    }

    @Test
    void shouldOpenAnAgentsLabelsAndTheGatesOfPipelinesThatWereUnderWay() throws Exception {
        StoredHome.open(jenkins, "home-4");

        assertThat(jenkins.jenkins
                        .getNode("shelf")
                        .getNodeProperty(OfferBenchmarkDevices.class)
                        .getPrefix())
                .isEqualTo("phone");

        // Jenkins ends these builds, since the home lacks their programs. What was measured last is then published.
        WorkflowRun change = jenkins.waitForCompletion(stored("review").getBuildByNumber(3));
        Jobs.await("it is concluded", () -> !new BuildStore(change).isOpen());
        assertThat(summary(change).getHeadline())
                .contains("1 failed, 2 without a threshold")
                .contains("overruled: onRegression UNSTABLE instead of FAILURE")
                .contains("own limits.json differs from that of this job");
        assertThat(EarlierJson.read(published("review", 3).resolve("thresholds/earlier.json"))
                        .bySeries()
                        .get(SeriesKey.of("default", "mix"))
                        .builds())
                .singleElement()
                .matches(build -> build.number() == 2 && build.worse());

        FreeStyleBuild next = jenkins.buildAndAssertSuccess(jenkins.createFreeStyleProject("resumed"));
        new FilePath(new File("src/test/resources/home-4/jobs/expecting/builds/1"))
                .copyRecursiveTo(JobStore.FOLDER + "/**", new FilePath(next.getRootDir()));
        assertThat(ThresholdsJson.read(new BuildStore(next).gate().file()).all())
                .as("the thresholds of the reference job that the build was going to name")
                .extracting(threshold -> threshold.key().name())
                .containsExactly("a");
    }

    private static void assertPublishesWhatWasFinished(FreeStyleProject job) throws Exception {
        assertThat(new OpenLeases().all()).singleElement().satisfies(lease -> {
            assertThat(lease.node()).isEqualTo("bench");
            assertThat(lease.run()).contains(job.getBuildByNumber(1));
        });

        new UnpublishedResults.AfterARestart().onLoaded();

        Jobs.await("it is published", () -> BuildStore.openBuilds(job).isEmpty());
        BuildAction action = job.getBuildByNumber(1).getAction(BuildAction.class);
        assertThat(action.getSummary().getHeadline()).startsWith("Incomplete");
        assertThat(action.assessment().results().series())
                .extracting(
                        series -> series.key().name() + " " + series.samples().count())
                .containsExactlyInAnyOrder("latency.whole 30", "latency.cut 30");
    }

    private static void assertOpensDecisions(StoredHome home) throws Exception {
        SeriesKey decode = SeriesKey.of("default", "decode");
        Path change = published("decisions", 4).resolve("thresholds");
        Provisos provisos = ThresholdsJson.read(change.resolve("applied.json")).provisos();
        assertThat(provisos.mutes()).containsOnlyKeys(SeriesKey.of("default", "encode"));
        assertThat(provisos.accepted()).containsOnlyKeys(decode);
        assertThat(provisos.inherited()).containsKey(decode);
        assertThat(EarlierJson.read(change.resolve("earlier.json")).bySeries()).containsKey(decode);

        Path folder = folderOf("decisions");
        assertThat(new AlertBook(folder.resolve("alerts"))
                        .before(5, "main")
                        .bySeries()
                        .get(decode)
                        .builds())
                .anyMatch(build -> build.number() == 2 && build.worse());
        assertThat(TermsJson.read(folder.resolve("terms/job.json"))
                        .orElseThrow()
                        .calls())
                .singleElement()
                .matches(call -> call.series().contains(decode));
        assertThat(new JobStore(stored("decisions")).publishedFiles().text()).contains("build 1", "build 4");

        WorkflowRun slower = stored("decisions").getBuildByNumber(2);
        assertThat(new Checkouts(slower).commits()).hasSize(1);
        assertThat(new BuildStore(slower).origins().all().get(0).tracesOf(decode))
                .hasSize(1);
        assertThat(home.get(slower.getUrl() + "benchmarks/series/" + decode.id() + "/"))
                .contains("r.json", "first.trace");
    }

    private static WorkflowJob stored(String name) {
        return jenkins.jenkins.getItemByFullName(name, WorkflowJob.class);
    }

    private static Path folderOf(String job) {
        return stored(job).getRootDir().toPath().resolve(JobStore.FOLDER);
    }

    private static Path published(String job, int build) {
        return BuildStore.publishedBy(stored(job), build);
    }

    private static void assertMovesBaselinesIntoTheLedger(WorkflowJob job) throws Exception {
        Path former = job.getRootDir().toPath().resolve("device-benchmark-conformance");
        new FilePath(Path.of("../core/src/test/resources/first-release-baselines")
                        .toFile())
                .copyRecursiveTo(new FilePath(former.toFile()));
        Ledger ledger = new JobStore(job).ledger();
        Thresholds thresholds = ledger.current();
        List<ConformanceRun> baselines = new ConformanceRecords(job).approvedRuns();
        assertThat(baselines).hasSize(1);
        assertThat(page(job.getUrl() + "conformance/").asNormalizedText()).contains("build 2", "Phone retired");
        assertThat(ledger.inForce().entries()).as("reading moves nothing").isEqualTo(2);

        ExtensionList.lookupSingleton(JobUpkeep.class).onLoaded();

        assertThat(former.resolve("approvals.json")).doesNotExist();
        assertThat(ledger.folder().resolveSibling("thresholds.used")).exists();
        assertThat(new ConformanceRecords(job).approvedRuns()).isEqualTo(baselines);
        assertThat(ledger.current()).isEqualTo(thresholds);
        assertThat(Verification.of(ledger)).isEqualTo(new Verification(6, 5, List.of()));
        String address = job.getUrl() + "benchmarks/thresholds/";
        assertThat(page(address).getElementById("entry-5").asNormalizedText())
                .contains("bo", "Approved the baseline of gl33-main on Pixel 9 from build 2", "Größe mended");
        HtmlPage older = page(address + "?upTo=2");
        assertThat(older.getElementById("entry-3")).isNull();
        assertThat(older.getElementById("entry-1")).isNotNull();
        assertThat(older.getElementById("db-older")).isNull();

        Administration admin = new Administration(ledger, new Signature("admin", Instant.now(), "A long ledger"));
        while (ledger.inForce().entries() <= 20) {
            admin.revert(6);
        }
        HtmlPage newest = page(address);
        assertThat(newest.getElementById("entry-1")).isNull();
        assertThat(newest.getElementById("db-older").getAttribute("href")).startsWith("./?upTo=1#");
    }

    private static HtmlPage page(String address) throws Exception {
        return jenkins.createWebClient().withJavaScriptEnabled(false).goTo(address);
    }
}
