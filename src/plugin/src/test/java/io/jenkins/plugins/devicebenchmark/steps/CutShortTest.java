package io.jenkins.plugins.devicebenchmark.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Futures;
import hudson.AbortException;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.BuildListener;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Items;
import hudson.model.Result;
import hudson.model.Run;
import hudson.slaves.DumbSlave;
import hudson.tasks.Builder;
import hudson.tasks.Shell;
import io.jenkins.plugins.devicebenchmark.GivenResultsStep;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.Paced;
import io.jenkins.plugins.devicebenchmark.agent.AgentWait;
import io.jenkins.plugins.devicebenchmark.agent.OpenLeases;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkBuilder;
import io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkDeviceWrapper;
import io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkPublisher;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import io.jenkins.plugins.devicebenchmark.store.StepPosition;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.TestBuilder;

/** Builds that an abort, a lost agent or a dead controller ends early. Each keeps its finished runs, and none has passed. */
class CutShortTest extends OneJenkins {
    private static final String WORKLOAD = "while :; do echo; sleep 0.01; done";
    private static final String BENCHMARK = "withBenchmarkDevice(" + Jobs.LOCAL + ", ignoreLoad: true) {"
            + " unitRateBenchmark command: '" + WORKLOAD + "', name: 'ticks', duration: 0.5, warmup: 0, runs: 100 }";

    private static DumbSlave agent;

    @BeforeAll
    static void addAgent() throws Exception {
        agent = jenkins.createSlave("lab", null, null);
    }

    @AfterEach
    void releaseEverything() throws Exception {
        System.clearProperty(AgentWait.PATIENCE);
        connect();
        Jobs.awaitNoLeases();
    }

    @Test
    void shouldKeepTheRunsOfAnAbortedOrKilledBuild() throws Exception {
        WorkflowJob job =
                Jobs.pipeline(jenkins, "aborted", "node('built-in') { " + BENCHMARK + " }; publishBenchmarks()");
        WorkflowRun aborted = afterTwoRuns(Jobs.start(job));
        aborted.doStop();
        assertIncomplete(aborted, Result.ABORTED, "aborted");
        assertThat(runs(aborted)).isGreaterThanOrEqualTo(2);

        WorkflowRun killed = afterTwoRuns(Jobs.start(job));
        killed.doKill();
        Jobs.awaitNoLeases();
        assertIncomplete(killed, Result.ABORTED, "aborted");
        assertThat(runs(killed)).isGreaterThanOrEqualTo(2);
        assertThat(BuildStore.openBuilds(job)).isEmpty();
        assertThatThrownBy(() -> give(killed, 1)).hasMessageContaining("results are final");
    }

    @Test
    void shouldKeepTheRunsOfAFreestyleBuildThroughAnAbortAndTheControllersDeath() throws Exception {
        FreeStyleProject job = freestyle("freestyle", 100);
        FreeStyleBuild build = afterTwoRuns(job.scheduleBuild2(0).waitForStart());
        awaitACopiedRun(build);
        Path left = jenkins.jenkins.getRootDir().toPath().resolve("jobs/left behind");
        new BuildStore(build).locked(() -> {
            FileUtils.copyDirectory(job.getRootDir(), left.toFile());
            return null;
        });
        build.getExecutor().interrupt();
        assertIncomplete(build, Result.ABORTED, "aborted");
        assertThat(runs(build)).isGreaterThanOrEqualTo(2);

        FreeStyleProject loaded = (FreeStyleProject) Items.load(jenkins.jenkins, left.toFile());
        jenkins.jenkins.add(loaded, loaded.getName());
        new UnpublishedResults.AfterARestart().onLoaded();
        Jobs.await("it is published", () -> BuildStore.openBuilds(loaded).isEmpty());
        assertIncomplete(loaded.getBuildByNumber(1), Result.ABORTED, "aborted");
        assertThat(runs(loaded.getBuildByNumber(1))).isPositive();
    }

    @Test
    void shouldRetryOnALostAgentAndAddItsLastRunsWhenItIsBack() throws Exception {
        connect();
        System.setProperty(AgentWait.PATIENCE, "1");
        WorkflowRun build = afterTwoRuns(Jobs.start(Jobs.pipeline(jenkins, "lost", """
                int attempt = 0
                retry(count: 2, conditions: [agent()]) {
                    if (attempt++ == 0) { node('lab') { %s } } else { echo 'Tried again' }
                }
                publishBenchmarks()
                """.formatted(BENCHMARK))));
        awaitACopiedRun(build);
        agent.toComputer().disconnect(null).get();

        assertIncomplete(build, Result.UNSTABLE, "1 inconclusive");
        assertThat(JenkinsRule.getLog(build))
                .contains("Tried again", "Missing: ")
                .doesNotContain("\tat ");
        int heardOf = runs(build);
        assertThat(heardOf).isPositive();

        FilePath saved = new FilePath(new File(agent.getRemoteFS())).list("**/out/results.json")[0];
        Jobs.await(
                "the runner has gone on",
                () -> ResultsJson.read(Path.of(saved.getRemote()))
                                .series()
                                .get(0)
                                .runs()
                                .size()
                        > heardOf);
        connect();
        Jobs.awaitNoLeases();
        assertIncomplete(build, Result.UNSTABLE, "1 inconclusive");
        assertThat(runs(build)).isGreaterThan(heardOf);
        assertThat(new BuildStore(build).isOpen()).isFalse();
    }

    @Test
    void shouldPublishWhatAStepKeepsAfterItsBuildHasEnded() throws Exception {
        // Jenkins does not free the executor of a Pipeline that was killed.
        DumbSlave spent = jenkins.createSlave("spent", null, null);
        WorkflowRun build =
                afterTwoRuns(Jobs.start(Jobs.pipeline(jenkins, "outlived", "node('spent') { " + BENCHMARK + " }")));
        awaitACopiedRun(build);
        Harvest harvest = Harvest.of(build).get(0);
        spent.toComputer().disconnect(null).get();
        jenkins.waitForMessage("The agent is not connected", build);
        build.doKill();
        assertThat(runs(build)).isPositive();

        give(build, 100);
        harvest.close();

        assertThat(summary(build).getHeadline()).contains("1 without a threshold");
        assertThat(new BuildStore(build).isOpen()).isFalse();
        jenkins.waitOnline(spent);
    }

    @Test
    void shouldStayGreenWhenTheAgentOfAReplacedAttemptComesBack() throws Exception {
        connect();
        System.setProperty(AgentWait.PATIENCE, "1");
        WorkflowRun build = afterTwoRuns(Jobs.start(Jobs.pipeline(
                jenkins, "replaced", """
                int attempt = 0
                retry(count: 2, conditions: [agent()]) {
                    if (attempt++ == 0) { node('lab') { %s } } else { node('built-in') { withEnv(["DEVBENCH_HOME=${pwd()}/lab"]) { %s } } }
                }
                publishBenchmarks()
                semaphore 'deploying'
                """.formatted(BENCHMARK, BENCHMARK.replace("runs: 100", "runs: 1")))));
        agent.toComputer().disconnect(null).get();
        SemaphoreStep.waitForStart("deploying/1", build);
        connect();
        Jobs.awaitNoLeases();
        SemaphoreStep.success("deploying/1", null);

        jenkins.assertBuildStatusSuccess(jenkins.waitForCompletion(build));
        assertThat(runs(build)).isEqualTo(1);
    }

    @Test
    void shouldNotJudgeAgainByTheLastCallsChoicesWhenALabFaultFollows() throws Exception {
        WorkflowRun build = build(
                approved(job("two calls"), "a", "b"),
                Result.UNSTABLE,
                "given 'a=200'; publishBenchmarks onRegression: 'UNSTABLE'; given 'b=100'; publishBenchmarks();"
                        + " node('built-in') { withBenchmarkDevice(" + Jobs.LOCAL + ", minFreeMb: 2000000000) {} }");
        assertThat(summary(build).getHeadline()).contains("Regression", "A lab fault ended the build");
    }

    @Test
    void shouldNotPassAFreestyleBuildWhoseLaterStepThrowsEvenWithoutThePostBuildAction() throws Exception {
        FreeStyleProject job = approved(freestyle("throws", 1), "a");
        job.getPublishersList().clear();
        job.getBuildersList().replaceBy(List.of(giving(100), new TestBuilder() {
            @Override
            public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
                    throws AbortException {
                throw new AbortException("A mistake");
            }
        }));
        assertIncomplete(job.scheduleBuild2(0).get(), Result.FAILURE, "failed before it published");
    }

    @Test
    void shouldFinishAFreestyleBenchmarkWhoseLinkIsCutAndStillFailItsRegression(@TempDir Path folder) throws Exception {
        // From its third run on it waits for the cut, so that it cannot end before it.
        LatencyBenchmarkStep step = new LatencyBenchmarkStep();
        step.command = "cd '" + folder + "'; mkdir 1 || mkdir 2 || until [ -e cut ]; do sleep 0.1; done; MILLIS=1; "
                + Paced.PROGRAM;
        step.name = "ticks";
        step.from = "a";
        step.to = "b";
        step.iterations = 5;
        step.timeout = 300.0;
        step.runs = 6;
        FreeStyleProject job = approved(freestyle("cut", 1), "a");
        job.setAssignedNode(agent);
        job.getPublishersList().clear();
        job.getBuildersList().replaceBy(List.of(giving(200), new BenchmarkBuilder(step), new Shell("echo went on")));
        connect();
        FreeStyleBuild build = afterTwoRuns(job.scheduleBuild2(0).waitForStart());
        agent.toComputer().disconnect(null).get();
        jenkins.waitForMessage("The agent is not connected", build);
        Files.createFile(folder.resolve("cut"));
        connect();

        jenkins.assertBuildStatus(Result.FAILURE, jenkins.waitForCompletion(build));
        assertThat(JenkinsRule.getLog(build))
                .contains("the link to the agent was cut")
                .doesNotContain("went on", "\tat ");
        assertThat(summary(build).getHeadline()).contains("Regression", "A lab fault ended the build");
        assertThat(runs(build)).isEqualTo(6);
    }

    @Test
    void shouldKeepTheDevicesSeriesWhenAnAbortStopsTheReadingOfFiles() throws Exception {
        WorkflowRun build = Jobs.start(approved(
                Jobs.pipeline(
                        jenkins,
                        "importing",
                        "given 'a=100'; node('built-in') { publishBenchmarks results: '*.json', onError: 'SUCCESS' }; sleep 600"),
                "a"));
        Jobs.await(
                "the files are being read",
                () -> !OpenLeases.get().all().isEmpty() || build.getAction(BuildAction.class) != null);
        build.doStop();

        assertIncomplete(build, Result.ABORTED, "aborted");
        assertThat(summary(build).getPassed()).isEqualTo(1);
        assertThat(OpenLeases.get().all()).isEmpty();
    }

    @Test
    void shouldAbortAFreestyleBuildThatWaitsToReadFiles() throws Exception {
        FreeStyleProject job = approved(jenkins.createFreeStyleProject("waits to read"), "a");
        job.setAssignedNode(agent);
        job.getBuildersList().add(giving(100));
        job.getBuildersList().add(new TestBuilder() {
            @Override
            public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
                    throws InterruptedException {
                Futures.getUnchecked(agent.toComputer().disconnect(null));
                return true;
            }
        });
        PublishBenchmarksStep settings = new PublishBenchmarksStep();
        settings.results = "*.json";
        job.getPublishersList().add(new BenchmarkPublisher(settings));
        connect();
        FreeStyleBuild build = job.scheduleBuild2(0).waitForStart();
        jenkins.waitForMessage("The agent is not connected", build);
        build.getExecutor().interrupt();

        assertIncomplete(build, Result.ABORTED, "aborted");
        assertThat(summary(build).getPassed()).isEqualTo(1);
    }

    @Test
    void shouldCallNoBuildPassedThatALabFaultEndedAndGiveItTheChosenResult() throws Exception {
        WorkflowJob job = approved(job("unfit"), "a");
        String script = "given 'a=100'; publishBenchmarks(); node('built-in') { withBenchmarkDevice(" + Jobs.LOCAL
                + ", minFreeMb: 2000000000) {} }";
        assertIncomplete(build(job, Result.UNSTABLE, script), Result.UNSTABLE, "A lab fault ended the build");
        BenchmarkDefaults.get().setOnLabFault("FAILURE");
        try {
            assertIncomplete(build(job, Result.FAILURE, script), Result.FAILURE, "A lab fault ended the build");
        } finally {
            BenchmarkDefaults.get().setOnLabFault("UNSTABLE");
        }
    }

    @Test
    void shouldRefuseToWaitForItsOwnDeviceOnAnAgentThatChoosesACollector() throws Exception {
        String block = "withBenchmarkDevice(" + Jobs.LOCAL + ") { %s }";
        String nested = block.formatted("echo 'The outer one'; " + block.formatted("echo 'The inner one'"));
        assertThat(JenkinsRule.getLog(build(
                        job("nested"),
                        Result.FAILURE,
                        "node('built-in') { withEnv(['JAVA_TOOL_OPTIONS=-XX:+UseG1GC']) { " + nested + " } }")))
                .contains("The outer one", "An enclosing block holds local")
                .doesNotContain("The inner one");
    }

    private static void connect() throws Exception {
        jenkins.waitOnline(agent);
    }

    private static <T extends Run<?, ?>> T afterTwoRuns(T build) throws Exception {
        return jenkins.waitForMessage("Run 3 of", build);
    }

    private static void awaitACopiedRun(Run<?, ?> build) throws Exception {
        Jobs.await(
                "the controller has a run",
                () -> Harvest.of(build).stream()
                        .flatMap(harvest -> harvest.results().stream())
                        .anyMatch(results -> !results.series().get(0).runs().isEmpty()));
    }

    private static int runs(Run<?, ?> build) {
        return build.getAction(BuildAction.class).assessment().results().series().stream()
                .filter(series -> series.key().name().endsWith("ticks"))
                .findAny()
                .orElseThrow()
                .runs()
                .size();
    }

    static void assertIncomplete(Run<?, ?> build, Result result, String why) throws Exception {
        jenkins.assertBuildStatus(result, jenkins.waitForCompletion(build));
        assertThat(summary(build).getHeadline()).startsWith("Incomplete").contains(why);
        assertThat(build.getArtifactManager()
                        .root()
                        .child("device-benchmark/summary.md")
                        .open())
                .asString(StandardCharsets.UTF_8)
                .contains(summary(build).getHeadline());
    }

    static Builder giving(double millis) {
        return new TestBuilder() {
            @Override
            public boolean perform(AbstractBuild<?, ?> build, Launcher launcher, BuildListener listener)
                    throws IOException {
                give(build, millis);
                return true;
            }
        };
    }

    private static void give(Run<?, ?> build, double millis) throws IOException {
        Series series = GivenResultsStep.series("a", millis);
        new BuildStore(build)
                .collect("given", StepPosition.TOP, new Results(List.of(series), List.of(Selection.of(series.key()))));
    }

    private static FreeStyleProject freestyle(String name, int runs) throws IOException {
        WithBenchmarkDeviceStep device = new WithBenchmarkDeviceStep();
        device.serial = "local";
        device.noGl = true;
        device.ignoreLoad = true;
        UnitRateBenchmarkStep step = new UnitRateBenchmarkStep();
        step.command = WORKLOAD;
        step.name = "ticks";
        step.duration = 0.5;
        step.warmup = 0.0;
        step.runs = runs;
        FreeStyleProject job = jenkins.createFreeStyleProject(name);
        job.setAssignedNode(jenkins.jenkins);
        job.getBuildWrappersList().add(new BenchmarkDeviceWrapper(device));
        job.getBuildersList().add(new BenchmarkBuilder(step));
        job.getPublishersList().add(new BenchmarkPublisher(null));
        return job;
    }
}
