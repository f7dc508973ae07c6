package io.jenkins.plugins.devicebenchmark.scm;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.model.Run;
import hudson.plugins.git.GitSCM;
import io.jenkins.plugins.checks.api.ChecksDetails;
import io.jenkins.plugins.checks.api.ChecksOutput;
import io.jenkins.plugins.checks.api.ChecksPublisherFactory;
import io.jenkins.plugins.devicebenchmark.GivenResultsStep;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.config.AllowedFile;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdFile;
import io.jenkins.plugins.devicebenchmark.core.model.Commit;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkPublisher;
import io.jenkins.plugins.devicebenchmark.runner.GitRepository;
import io.jenkins.plugins.devicebenchmark.steps.PublishBenchmarksStep;
import io.jenkins.plugins.devicebenchmark.store.CommitSummary;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jenkins.branch.BranchProperty;
import jenkins.branch.BranchSource;
import jenkins.branch.DefaultBranchPropertyStrategy;
import jenkins.branch.NoTriggerBranchProperty;
import jenkins.plugins.git.GitSCMSource;
import jenkins.plugins.git.traits.BranchDiscoveryTrait;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on local repositories, with the Git plugin and the Checks API plugin themselves. */
class GitProjectsTest extends OneJenkins {
    private static final Forge FORGE = new Forge();
    private static final String THRESHOLDS = "perf/thresholds.json";
    private static final String RUNNING = "Device Benchmark: IN_PROGRESS";

    @TempDir
    private Path folder;

    @BeforeAll
    static void connect() {
        GitSCM.ALLOW_LOCAL_CHECKOUT = true;
        ExtensionList.lookup(ChecksPublisherFactory.class).add(0, FORGE);
    }

    @AfterAll
    static void disconnect() {
        GitSCM.ALLOW_LOCAL_CHECKOUT = false;
    }

    private GitRepository repository(String name) throws Exception {
        return GitRepository.create(folder.resolve(name));
    }

    private static String thresholds() {
        return ThresholdFile.write(Thresholds.candidates(Results.of(List.of(GivenResultsStep.series("a", 100)))));
    }

    private static void keepThresholdsInGit(String job) {
        BenchmarkDefaults.get().setThresholdFiles(List.of(new AllowedFile(job, THRESHOLDS)));
    }

    private static List<String> labels(Run<?, ?> build) {
        return summary(build).getCommits().stream().map(CommitSummary::getLabel).toList();
    }

    private static HtmlPage page(String address) throws Exception {
        return jenkins.createWebClient().withJavaScriptEnabled(false).goTo(address);
    }

    @Test
    void shouldTellTheForgeTheVerdictOnEachBranchOfAProject() throws Exception {
        GitRepository app = repository("app");
        String pipeline = "node { checkout scm; given 'a=%d'; publishBenchmarks() }";
        app.commit("Approve", THRESHOLDS, thresholds());
        String good = app.commit("Measure", "Jenkinsfile", pipeline.formatted(100));
        app.git("checkout", "-b", "origin/@all_<b>");
        String slow = app.commit("Slow down", "Jenkinsfile", pipeline.formatted(200));
        app.git("checkout", "-b", "bare");
        String bare = app.commit("Check nothing out", "Jenkinsfile", "given 'a=100'; publishBenchmarks()");
        app.git("checkout", "main");
        WorkflowMultiBranchProject project = jenkins.createProject(WorkflowMultiBranchProject.class, "project");
        GitSCMSource git = new GitSCMSource(app.folder().toString());
        git.setTraits(List.of(new BranchDiscoveryTrait()));
        BranchSource source = new BranchSource(git);
        source.setStrategy(new DefaultBranchPropertyStrategy(new BranchProperty[] {new NoTriggerBranchProperty()}));
        project.getSourcesList().add(source);
        project.scheduleBuild2(0).getFuture().get();
        keepThresholdsInGit("project");

        WorkflowRun main = Jobs.build(jenkins, Result.SUCCESS, project.getItemByBranchName("main"));
        assertThat(FORGE.heard(main)).containsExactly(RUNNING, "Device Benchmark: SUCCESS");
        assertThat(labels(main)).containsExactly("app " + good.substring(0, 10) + " on main");
        assertThat(summary(main).getThresholdFile().getCommit()).isEqualTo(good);

        WorkflowRun topic = Jobs.build(jenkins, Result.FAILURE, project.getItemByBranchName("origin/@all_<b>"));
        assertThat(FORGE.heard(topic)).containsExactly("Device Benchmark: FAILURE");
        ChecksDetails check = FORGE.checks(topic).get(0);
        ChecksOutput output = check.getOutput().orElseThrow();
        assertThat(check.getDetailsURL()).contains(jenkins.getURL() + topic.getUrl() + "benchmarks/");
        assertThat(output.getTitle()).contains("Regression: 1 failed.");
        assertThat(output.getText().orElseThrow())
                .contains("| fail | a |", "app " + slow.substring(0, 10) + " on origin/@\u2060all\\_\\<b\\>");
        assertThat(page(topic.getUrl() + "benchmarks/")
                        .getElementById("db-measured")
                        .asNormalizedText())
                .endsWith("on origin/@all_<b>");

        WorkflowJob unchecked = project.getItemByBranchName("bare");
        Jobs.build(jenkins, Result.FAILURE, unchecked);
        assertThat(CommitsBetween.commitsOf(unchecked, 1))
                .containsExactly(Commit.of(app.folder().toString(), bare).onBranch("bare"));
        assertThat(CommitsBetween.of(main.getParent(), 1, topic.getParent(), 1).ranges())
                .map(range -> range.range().orElseThrow())
                .containsExactly(good.substring(0, 10) + ".." + slow.substring(0, 10));
    }

    @Test
    void shouldTellRepositoriesAndLibrariesApartAndListWhatChangedInEach() throws Exception {
        GitRepository mesa = repository("mesa");
        GitRepository kernel = repository("kernel");
        GitRepository steps = repository("steps");
        String first = mesa.commit("First", "a", "1");
        String still = kernel.commit("Boot", "a", "1");
        steps.commit("First", "vars/nothing.groovy", "def call() {}");
        WorkflowJob job = approved(job("driver"), "a");
        String script = """
                library identifier: 'steps@main', retriever: modernSCM([$class: 'GitSCMSource', remote: '%s'])
                node {
                    dir('mesa') { checkout scmGit(branches: [[name: 'main']], userRemoteConfigs: [[url: '%s']],
                        browser: [$class: 'GithubWeb', repoUrl: 'https://forge.example/mesa']) }
                    dir('kernel') { git url: '%s', branch: 'main' }
                }
                given 'a=100'
                publishBenchmarks()
                """.formatted(steps.folder(), mesa.folder(), kernel.folder());
        assertThat(labels(build(job, Result.SUCCESS, script)))
                .map(label -> label.replaceFirst(" \\p{XDigit}{10}", ""))
                .containsExactly("mesa on main", "kernel on main", "library steps on main");

        mesa.commit("Break the build", "a", "2");
        WorkflowRun broken = build(job, Result.FAILURE, script.replace("given 'a=100'", "error 'Broken'"));
        assertThat(FORGE.heard(broken)).isEmpty();
        mesa.git("checkout", "-b", "side");
        String second = mesa.commit("Mend it", "a", "3");
        mesa.commit("<b>Unroll</b>\n\nAt length.", "a", "4");
        mesa.git("checkout", "main");
        mesa.git("-c", "user.name=Bot", "-c", "user.email=bot@example.org", "merge", "--no-ff", "-m", "Merge", "side");
        String merge = mesa.git("rev-parse", "HEAD");
        steps.commit("Tidy", "vars/nothing.groovy", "def call() { }");
        build(job, Result.SUCCESS, script);

        List<CommitRange> ranges = CommitsBetween.of(job, 1, 3).ranges();
        assertThat(ranges).map(CommitRange::name).containsExactly("mesa", "steps");
        assertThat(ranges.get(0).entries())
                .map(CommitRange.Entry::message)
                .containsExactly("<b>Unroll</b>", "Mend it", "Break the build");
        assertThat(ranges.get(0).entries().get(1).commit().link())
                .contains("https://forge.example/mesa/commit/" + second);
        assertThat(ranges.get(0).entries()).map(CommitRange.Entry::author).doesNotContain("");
        assertThat(ranges.get(0).complete()).isTrue();
        assertThat(ranges.get(1).library()).isTrue();
        assertThat(ranges.get(1).entries()).map(CommitRange.Entry::message).containsExactly("Tidy");

        job.getBuildByNumber(1).delete();
        broken.delete();
        CommitRange left = CommitsBetween.of(job, 3, 1).ranges().get(0);
        assertThat(left.range()).contains(first.substring(0, 10) + ".." + merge.substring(0, 10));
        assertThat(left.entries()).hasSize(2);
        assertThat(left.complete()).isFalse();
        String trend =
                job.getUrl() + "benchmarks/series/" + SeriesKey.of("bench", "a").id() + "/";
        assertThat(page(trend).getElementById("db-points").asXml())
                .contains("https://forge.example/mesa/commit/" + first, still.substring(0, 10))
                .doesNotContain("steps");
        for (String address : List.of(trend, job.getUrl() + "benchmarks/", job.getUrl() + "3/benchmarks/")) {
            assertThat(jenkins.getJSON(address + "api/json").getContentAsString())
                    .contains(merge, still);
        }
    }

    @Test
    void shouldNameTheCommitThatTheRemoteHasWhenABuildMergesIt() throws Exception {
        GitRepository app = repository("app");
        app.commit("Approve", THRESHOLDS, thresholds());
        app.git("checkout", "-b", "topic");
        String topic = app.commit("Change", "a", "1");
        app.git("checkout", "main");
        app.commit("Go on", "b", "1");
        keepThresholdsInGit("merging");

        WorkflowRun build = build(job("merging"), Result.SUCCESS, """
                node {
                    checkout scmGit(branches: [[name: 'topic']], userRemoteConfigs: [[url: '%s']], extensions: [
                        [$class: 'UserIdentity', name: 'Bot', email: 'bot@example.org'],
                        [$class: 'PreBuildMerge', options: [mergeRemote: 'origin', mergeTarget: 'main']]])
                    given 'a=100'
                    publishBenchmarks()
                }""".formatted(app.folder()));

        assertThat(labels(build)).containsExactly("app " + topic.substring(0, 10) + " on topic");
        assertThat(summary(build).getThresholdFile().getCommit()).isEqualTo(topic);
    }

    @Test
    void shouldKnowTheCommitsOfAFreestyleJobAndOfItsFiles() throws Exception {
        GitRepository app = repository("app");
        String id = app.commit("Measure", "a.csv", "name,value,unit,llvm_commit\na,1,ms,abcdef0123\n");
        FreeStyleProject job = jenkins.createFreeStyleProject("freestyle");
        job.setScm(new GitSCM(app.folder().toString()));
        PublishBenchmarksStep settings = new PublishBenchmarksStep();
        settings.results = "a.csv";
        job.getPublishersList().add(new BenchmarkPublisher(settings));

        FreeStyleBuild build = jenkins.buildAndAssertSuccess(job);

        assertThat(labels(build)).containsExactly("app " + id.substring(0, 10) + " on main", "llvm abcdef0123");
        Jobs.await("the build has ended", () -> !build.isLogUpdated());
        assertThat(FORGE.heard(build)).containsExactly(RUNNING, "Device Benchmark: NEUTRAL");
    }

    @Test
    void shouldLeaveNothingInAJobWithoutBenchmarks() throws Exception {
        GitRepository app = repository("app");
        app.commit("First", "a", "1");
        FreeStyleProject job = jenkins.createFreeStyleProject("unrelated");
        job.setScm(new GitSCM(app.folder().toString()));

        Path kept = jenkins.buildAndAssertSuccess(job).getRootDir().toPath().resolve(JobStore.FOLDER);

        Jobs.await("its checkout is forgotten", () -> Files.notExists(kept));
    }

    @Test
    void shouldNameOrSkipACheckAndOutlastAForgeThatIsDown() throws Exception {
        WorkflowJob job = approved(job("named"), "a", "b", "c");
        WorkflowRun build = build(job, Result.FAILURE, """
                withChecks('GPU') { given 'a=200'; publishBenchmarks() }
                given 'b=100'; publishBenchmarks checksName: 'CPU'
                given 'c=100'; publishBenchmarks checksName: 'down'
                def summary = publishBenchmarks skipPublishingChecks: true
                sleep time: 1, unit: 'MILLISECONDS'
                for (series in summary.series.findAll { it.verdict == 'fail' }) {
                    echo "Slower: ${series.name} on ${series.profile} by ${series.change.intValue()}, ${series.value > series.threshold}"
                }
                echo "Of ${summary.series.size()} series and ${summary.commits.size()} commits"
                """);

        assertThat(FORGE.heard(build)).containsExactly("GPU: IN_PROGRESS", "GPU: FAILURE", "CPU: SUCCESS");
        jenkins.assertLogContains("The check 'down' could not be sent", build);
        jenkins.assertLogNotContains("hunter2", build);
        jenkins.assertLogContains("Slower: a on bench by 100, true", build);
        jenkins.assertLogContains("Of 3 series and 0 commits", build);
    }

    @Test
    void shouldLeaveNoSuccessForABuildThatIsAbortedOrMeasuresNothing() throws Exception {
        WorkflowJob job = approved(job("aborted"), "a", "b");
        job.setDefinition(new CpsFlowDefinition(
                "given 'a=100'; publishBenchmarks checksName: 'GPU'; given 'b=100'; publishBenchmarks(); sleep 600",
                true));
        WorkflowRun aborted = Jobs.start(job);
        jenkins.waitForMessage("Sleeping", aborted);
        aborted.doStop();
        jenkins.assertBuildStatus(Result.ABORTED, jenkins.waitForCompletion(aborted));
        assertThat(FORGE.heard(aborted))
                .containsExactly("GPU: SUCCESS", RUNNING, "Device Benchmark: CANCELED", "GPU: CANCELED");

        assertThat(FORGE.heard(
                        build(job, Result.UNSTABLE, "given 'a=lab-fault'; publishBenchmarks onLabFault: 'SUCCESS'")))
                .containsExactly("Device Benchmark: FAILURE");
        assertThat(FORGE.heard(build(job, Result.FAILURE, "given 'a=100'; publishBenchmarks(); given 'b=200'")))
                .containsExactly(RUNNING, "Device Benchmark: FAILURE");
    }
}
