package io.jenkins.plugins.devicebenchmark.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import hudson.Util;
import hudson.model.Result;
import hudson.tasks.junit.TestResultAction;
import io.jenkins.plugins.devicebenchmark.GivenResultsStep;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.archive.Intake;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import io.jenkins.plugins.devicebenchmark.store.StepPosition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jenkinsci.plugins.workflow.actions.ThreadNameAction;
import org.jenkinsci.plugins.workflow.actions.WarningAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.JenkinsRule;

class PublishBenchmarksStepTest extends OneJenkins {
    @ParameterizedTest
    @CsvSource({
        "a=200, onRegression, FAILURE, UNSTABLE",
        "a=error, onError, FAILURE, SUCCESS",
        "a=lab-fault, onLabFault, UNSTABLE, FAILURE",
        "a=missing, onMissing, UNSTABLE, SUCCESS",
        "a=110, onInconclusive, UNSTABLE, FAILURE",
        "new=1, onNoThreshold, SUCCESS, UNSTABLE"
    })
    void shouldGiveTheResultThatIsChosenForEachConcern(String series, String argument, String standard, String chosen)
            throws Exception {
        WorkflowJob job = approved(job(argument), "a", "b");
        String script = "given '" + series + " b=100'; publishBenchmarks(%s)";
        build(job, Result.fromString(standard), script.formatted(""));
        build(
                job,
                Result.fromString(chosen),
                script.formatted(argument + ": '" + chosen.toLowerCase(Locale.ROOT) + "'"));
    }

    @Test
    void shouldRefuseAMisspeltResult() throws Exception {
        jenkins.assertLogContains(
                "onRegression must be one of",
                build(job("misspelt"), Result.FAILURE, "publishBenchmarks onRegression: 'WARN'"));
    }

    @Test
    void shouldNeverBeGreenWithNothingMeasured() throws Exception {
        WorkflowJob job = job("nothing");
        jenkins.assertLogContains("nothing was measured", build(job, Result.UNSTABLE, "publishBenchmarks()"));
        build(job, Result.UNSTABLE, "publishBenchmarks onMissing: 'SUCCESS'");
        build(job, Result.UNSTABLE, "given 'a=lab-fault'; publishBenchmarks onLabFault: 'SUCCESS'");
    }

    @Test
    void shouldReturnASummaryToTheSandboxAndArchiveWhatGivesTheSameVerdict() throws Exception {
        WorkflowRun build = build(approved(job("summary"), "a", "b", "c"), Result.FAILURE, """
                benchmarkRule options: ['alpha=0.01']
                given 'a=200 b=100 c=missing d=1'
                def s = publishBenchmarks()
                echo "$s.outcome $s.failed $s.passed $s.inconclusive $s.withoutThreshold, by $s.judgedBy: $s.headline"
                """);
        jenkins.assertLogContains("regressed 1 1 1 1, by this job: Regression: 1 failed", build);
        assertThat(marks(build)).containsExactly(entry("", Result.FAILURE));

        Path folder = build.getRootDir().toPath().resolve("archive/device-benchmark");
        Thresholds applied = ThresholdsJson.read(folder.resolve(Archive.APPLIED));
        Assessment again = new Judge(Rule.stored(applied.rule()), applied)
                .assess(ResultsJson.read(folder.resolve(Archive.RESULTS)));
        assertThat(applied.rule()).containsEntry("alpha", "0.01");
        assertThat(folder.resolve(Archive.RESULTS)).hasContent(ResultsJson.write(again));
    }

    @Test
    void shouldFailOnADamagedLedgerAndNameTheFile() throws Exception {
        WorkflowJob job = approved(job("damaged"), "a");
        Path file = job.getRootDir().toPath().resolve("device-benchmark/thresholds/entries/000001.json");
        Files.writeString(file, " ", StandardOpenOption.APPEND);
        jenkins.assertLogContains("ERROR: " + file + " is damaged", build(job, Result.FAILURE, "publishBenchmarks()"));
    }

    @Test
    void shouldFailOnALedgerThatIsGone() throws Exception {
        WorkflowJob job = approved(job("lost"), "a");
        String script = "given 'a=100'; publishBenchmarks()";
        build(job, Result.SUCCESS, script);
        Util.deleteContentsRecursive(new JobStore(job).ledger().folder().toFile());

        jenkins.assertLogContains("is gone, although it held approvals", build(job, Result.FAILURE, script));
        assertThatThrownBy(() -> approved(job, "b")).hasMessageContaining("is gone");
        Files.delete(new JobStore(job).ledger().folder().resolveSibling("thresholds.used"));
        build(approved(job, "a"), Result.SUCCESS, script);
    }

    @Test
    void shouldMarkEachBranchForItsOwnSeriesAndListEachSeriesOnce() throws Exception {
        WorkflowRun build = build(approved(job("parallel"), "slow", "fine"), Result.FAILURE, """
                def done = false
                parallel one: {
                    given 'slow=200'
                    publishBenchmarks()
                    done = true
                }, two: {
                    waitUntil(quiet: true) { done }
                    given 'fine=100'
                    echo "two: ${publishBenchmarks().outcome}"
                }
                echo "all: ${publishBenchmarks(onRegression: 'SUCCESS')}"
                """);
        assertThat(marks(build)).containsExactly(entry("one", Result.FAILURE));
        assertThat(JenkinsRule.getLog(build))
                .contains("two: passed", "all: Regression: 1 failed, 1 passed.")
                .containsOnlyOnce("slow: 200")
                .containsOnlyOnce("fine: 100");
    }

    @Test
    void shouldMergeTheCellsOfADeclarativeMatrix() throws Exception {
        WorkflowRun build = build(approved(job("matrix"), "a100", "a200"), Result.FAILURE, """
                pipeline {
                    agent none
                    stages { stage('All') { matrix {
                        axes { axis { name 'MS'; values '100', '200' } }
                        stages { stage('Measure') { steps {
                            given "a$MS=$MS"
                            publishBenchmarks()
                        } } }
                    } } }
                }
                """);
        assertThat(marks(build)).containsExactly(entry("Matrix - MS = '200'", Result.FAILURE));
        assertThat(summary(build).getHeadline()).isEqualTo("Regression: 1 failed, 1 passed.");
    }

    @Test
    void shouldLetABranchPublishWhatCameBeforeItsParallel() throws Exception {
        WorkflowRun build = build(
                approved(job("before"), "a"),
                Result.FAILURE,
                "parallel(x: { given 'a=200' }); parallel(report: { publishBenchmarks() }, other: { echo 'else' })");
        assertThat(marks(build)).containsExactly(entry("report", Result.FAILURE));
    }

    @Test
    void shouldNotStayGreenOverABranchThatDidNotPublish() throws Exception {
        WorkflowRun build = build(
                approved(job("forgotten"), "a", "b"),
                Result.UNSTABLE,
                "parallel(x: { given 'a=200' }, y: { given 'b=100'; publishBenchmarks onRegression: 'UNSTABLE' })");
        jenkins.assertLogContains("not followed by publishBenchmarks", build);
        assertThat(summary(build).getFailed()).isEqualTo(1);
    }

    @Test
    void shouldJudgeABuildThatNeverPublishes() throws Exception {
        WorkflowJob job = approved(job("never"), "a");
        jenkins.assertLogContains("published now, with its defaults", build(job, Result.FAILURE, "given 'a=200'"));
        assertThat(summary(build(job, Result.FAILURE, "given 'a=100'; error 'a later stage'"))
                        .getPassed())
                .isEqualTo(1);
    }

    @Test
    void shouldNotLetAPassHideAnotherStepsFailure() throws Exception {
        WorkflowRun build =
                build(approved(job("twice"), "a"), Result.FAILURE, "given 'a=100'; given 'a=200'; publishBenchmarks()");
        jenkins.assertLogContains("More than one step measured a.", build);
    }

    @Test
    void shouldCountTheThresholdsThatTheBuildHasNotExercisedSoFar() throws Exception {
        WorkflowRun build = build(approved(job("unexercised"), "a", "b", "c"), Result.SUCCESS, """
                given 'a=100'
                echo "first: ${publishBenchmarks().unexercised}"
                given 'b=100'
                publishBenchmarks()
                """);
        assertThat(JenkinsRule.getLog(build))
                .contains("first: 2", "Passed: 1 passed. 1 approved threshold was not compared with any result.");
        assertThat(summary(build).getHeadline())
                .isEqualTo("Passed: 2 passed. 1 approved threshold was not compared with any result.");
    }

    @Test
    void shouldMeasureTheAgentOnlyWhereTheBuildRunsItsProgramsOnIt(@TempDir Path image) throws Exception {
        Path uname = Files.writeString(image.resolve("uname"), "#!/bin/sh\necho Linux container\n");
        assertThat(uname.toFile().setExecutable(true)).isTrue();

        WorkflowRun build = build(job("container"), Result.FAILURE, """
                node { withBenchmarkDevice(%s) {
                    prefixed('nice') { %s }
                    prefixed('env PATH=%s:/usr/bin:/bin') { prefixed('nice') { compilerBenchmark() } }
                } }
                """.formatted(Jobs.LOCAL, Jobs.ticks(1), image));

        assertThat(JenkinsRule.getLog(build)).containsOnlyOnce("runs its programs somewhere else");
        assertThat(summary(build).getHeadline()).startsWith("Incomplete: 1 without a threshold. The build failed");
    }

    @Test
    void shouldEndGreenWhenARetryFindsTheDeviceCool(@TempDir Path system) throws Exception {
        Path zone = Files.createDirectories(system.resolve("sys/class/thermal/thermal_zone0"));
        Files.writeString(zone.resolve("type"), "cpu");
        WorkflowRun build = build(job("retry"), Result.SUCCESS, """
                def attempt = 0
                node { withEnv(['DEVBENCH_SYSROOT=%s']) {
                    retry(2) {
                        writeFile file: '%s/temp', text: '30000'
                        withBenchmarkDevice(%s, maxTemperature: 60.5, coolDown: 0) {
                            if (++attempt == 1) {
                                writeFile file: '%2$s/temp', text: '90000'
                            }
                            %s, stopOnLabFault: true
                        }
                    }
                    publishBenchmarks()
                } }
                """.formatted(system, zone, Jobs.LOCAL, Jobs.ticks(1)));
        assertThat(JenkinsRule.getLog(build)).contains("too warm", "Retrying", "A later attempt took the place");
        assertThat(summary(build).getHeadline()).isEqualTo("Measured: 1 without a threshold.");
    }

    @Test
    void shouldWriteReportsThatTheJUnitPluginReads() throws Exception {
        WorkflowJob job = approved(job("reports"), "a", "<b>&");
        WorkflowRun build = build(job, Result.FAILURE, """
                given 'a=100 <b>&=200 c=1'
                node {
                    publishBenchmarks markdownFile: 'out dir/comment.md'
                    junit 'device-benchmark/junit.xml'
                    echo readFile('out dir/comment.md')
                }
                """);
        TestResultAction tests = build.getAction(TestResultAction.class);
        assertThat(List.of(tests.getTotalCount(), tests.getSkipCount())).containsExactly(3, 1);
        assertThat(tests.getFailedTests()).extracting(test -> test.getName()).containsExactly("<b>&");
        assertThat(JenkinsRule.getLog(build)).contains("| fail | \\<b\\>\\& |", build.getUrl() + "benchmarks/>)");
        assertThat(build.getArtifacts())
                .extracting(artifact -> artifact.relativePath)
                .contains("device-benchmark/junit.xml", "device-benchmark/summary.md");
    }

    @Test
    void shouldWriteNothingOutsideTheWorkspace(@TempDir Path outside) throws Exception {
        WorkflowJob job = job("confined");
        Path workspace = Files.createDirectories(
                Path.of(jenkins.jenkins.getWorkspaceFor(job).getRemote()));
        Files.createSymbolicLink(workspace.resolve("linked"), outside);
        Files.createSymbolicLink(workspace.resolve("dangling.xml"), outside.resolve("new.xml"));
        String script = "given 'a=1'; node { publishBenchmarks junitFile: '%s' }";

        for (String path : List.of("../up.xml", outside + "/absolute.xml")) {
            jenkins.assertLogContains("must be a relative path", build(job, Result.FAILURE, script.formatted(path)));
        }
        WorkflowRun linked = build(job, Result.FAILURE, script.formatted("linked/deeper/x.xml"));
        jenkins.assertLogContains("leads out of the workspace", linked);
        assertThat(summary(linked).getWithoutThreshold()).isEqualTo(1);
        build(job, Result.SUCCESS, script.formatted("dangling.xml"));
        assertThat(outside).isEmptyDirectory();
        jenkins.assertLogContains(
                "need a workspace", build(job, Result.FAILURE, "given 'a=1'; publishBenchmarks junitFile: 'x.xml'"));
    }

    @Test
    void shouldKeepEarlierResultsWhenAStepBringsTooMany() throws Exception {
        WorkflowRun build = Jobs.start(Jobs.pipeline(jenkins, "bounded", "semaphore 'bounded'"));
        BuildStore store = new BuildStore(build);
        Results half = Results.of(IntStream.rangeClosed(0, Intake.MAX_SERIES / 2)
                .mapToObj(index -> GivenResultsStep.series("s" + index, 1))
                .toList());
        store.collect("first", StepPosition.TOP, half);
        store.collect("first", StepPosition.TOP, half);
        assertThatThrownBy(() -> store.collect("second", StepPosition.TOP, half))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("10002 series");
        assertThatThrownBy(() -> store.collect(
                        "third",
                        StepPosition.TOP,
                        Results.of(List.of(GivenResultsStep.series("a\nFinished: SUCCESS", 1)))))
                .hasMessageContaining("control character");
        assertThat(store.stepResults().all()).hasSize(1);
        store.close();
        SemaphoreStep.success("bounded/1", null);
        jenkins.waitForCompletion(build);
    }

    /** The results that steps were marked with, by the name of their branch. */
    private static Map<String, Result> marks(WorkflowRun build) {
        Map<String, Result> marks = new HashMap<>();
        for (FlowNode node : new DepthFirstScanner().allNodes(build.getExecution())) {
            WarningAction warning = node.getAction(WarningAction.class);
            if (warning != null) {
                String branch = node.getEnclosingBlocks().stream()
                        .flatMap(block -> block.getActions(ThreadNameAction.class).stream())
                        .map(ThreadNameAction::getThreadName)
                        .collect(Collectors.joining());
                marks.put(branch, warning.getResult());
            }
        }
        return marks;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        a=100       | publishBenchmarks()                                     | SUCCESS  | passed     | Passed     | 0 | 0
        new=1       | publishBenchmarks()                                     | SUCCESS  | unjudged   | Measured   | 0 | 0
        a=lab-fault | publishBenchmarks()                                     | UNSTABLE | incomplete | Incomplete | 0 | 1
        a=200       | publishBenchmarks()                                     | FAILURE  | regressed  | Regression | 1 | 0
        a=100       | error 'The next stage breaks'                           | FAILURE  | incomplete | Incomplete | 0 | 1
        a=100       | try { error 'A stage' } finally { publishBenchmarks() } | FAILURE  | incomplete | Incomplete | 0 | 1
        a=100       | catchError { error 'A stage' }; publishBenchmarks()     | FAILURE  | incomplete | Incomplete | 0 | 1
        a=100       | publishBenchmarks(); error 'The deployment'             | FAILURE  | passed     | Passed     | 0 | 0
        a=200       | publishBenchmarks(); publishBenchmarks()                | FAILURE  | regressed  | Regression | 1 | 0
        a=100       | publishBenchmarks(); currentBuild.result = 'ABORTED'    | ABORTED  | incomplete | Incomplete | 0 | 1
        a=200       | timeout(time: 1, unit: 'MILLISECONDS') { sleep 600 }    | ABORTED  | regressed  | Regression | 1 | 1
        """)
    void shouldSayTheSameEverywhere(
            String series, String ending, String result, String outcome, String title, int failures, int errors)
            throws Exception {
        WorkflowJob job =
                approved(job("everywhere " + Digest.of(series + ending).substring(0, 8)), "a", "b");

        WorkflowRun build = build(job, Result.fromString(result), "given '" + series + " b=100'; " + ending);

        String headline = summary(build).getHeadline();
        Path folder = build.getRootDir().toPath().resolve("archive/device-benchmark");
        assertThat(summary(build).getOutcome()).isEqualTo(outcome);
        assertThat(headline).startsWith(title + ": ");
        jenkins.assertLogContains(headline, build);
        assertThat(folder.resolve("summary.md")).content().contains("**" + headline + "**");
        assertThat(folder.resolve(Archive.RESULTS)).content().contains("\"outcome\": \"" + outcome + "\"");
        assertThat(folder.resolve("junit.xml"))
                .content()
                .containsPattern("<testsuites [^>]*failures=\"" + failures + "\" errors=\"" + errors + "\"");
        try (JenkinsRule.WebClient browser = jenkins.createWebClient().withJavaScriptEnabled(false)) {
            assertThat(browser.getPage(build, "benchmarks/")
                            .querySelector(".db-banner.db-" + outcome)
                            .asNormalizedText())
                    .contains(headline);
        }
    }
}
