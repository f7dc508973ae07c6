package io.jenkins.plugins.devicebenchmark.steps;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.FilePath;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.Slave;
import hudson.model.TaskListener;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.freestyle.BenchmarkPublisher;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;

/** {@code publishBenchmarks results:}. */
class ImportedResultsTest extends OneJenkins {
    private static String jmh(String name, double score, String unit) {
        return "{\"benchmark\": \"%s\", \"mode\": \"avgt\", \"primaryMetric\": {\"score\": %s, \"scoreUnit\": \"%s\"}}"
                .formatted(name, score, unit);
    }

    private static void write(FilePath file, String... entries) throws Exception {
        file.write("[" + String.join(",", entries) + "]", "UTF-8");
    }

    private static Assessment verdicts(Run<?, ?> build) {
        return build.getAction(BuildAction.class).assessment();
    }

    private static List<String> lines(Run<?, ?> build) {
        return verdicts(build).series().stream()
                .map(judged -> judged.series().key().name() + " "
                        + Concern.of(judged).map(Words::of).orElse("pass"))
                .toList();
    }

    @Test
    void shouldGateOnAnAgentsFilesThroughAChangeOfUnit() throws Exception {
        Slave agent = jenkins.createOnlineSlave();
        WorkflowJob job = approved(job("imported"), "a step that is idle");
        FilePath workspace = agent.getWorkspaceFor(job);
        FilePath file = workspace.child("m\u00F6dule one/jmh.json");
        String publish = "publishBenchmarks results: '**/jmh.json', profile: 'bench', excludeSeries: 'noisy'";
        String script = "node('" + agent.getNodeName() + "') { " + publish + "; " + publish + " }";

        write(
                file,
                jmh("encode", 2, "ms/op"),
                jmh("decode", 3, "ms/op"),
                jmh("parse", 4, "ms/op"),
                jmh("noisy", 1, "s/op"));
        Results first = verdicts(build(job, Result.SUCCESS, script)).results();
        assertThat(first.series()).hasSize(3).allMatch(series -> series.runs().size() == 1);
        new Administration(new JobStore(job).ledger(), new Signature("admin", Instant.now(), "For a test"))
                .approve(List.of(Artifact.of("a test", Thresholds.candidates(first))), key -> true);

        write(file, jmh("encode", 2010, "us/op"), jmh("decode", 6000, "us/op"));
        assertThat(lines(build(job, Result.FAILURE, script)))
                .containsExactly("encode pass", "decode regression", "parse missing");

        History history = new JobStore(job).history();
        assertThat(history.trend(history.find(first.series().get(0).key().id()).orElseThrow(), 10)
                        .measured())
                .extracting(point -> Math.round(point.value().orElseThrow()))
                .containsExactly(2000L, 2010L);

        Run<?, ?> leftOver = build(job, Result.UNSTABLE, script);
        assertThat(lines(leftOver)).hasSize(4).allMatch(line -> line.endsWith(" missing"));
        assertThat(JenkinsRule.getLog(leftOver))
                .contains(
                        "jmh.json has not been written since build 2",
                        "4 approved thresholds were not compared with any result");
        assertThat(summary(leftOver).getUnexercised()).isEqualTo(4);
        file.write(file.readToString(), "UTF-8");
        assertThat(lines(build(job, Result.FAILURE, script))).contains("decode regression");

        assertThat(agent.getRootPath()
                        .child("device-benchmark-runner/calls/imports")
                        .list())
                .isEmpty();
        jenkins.jenkins.removeNode(agent);
    }

    private static void phone(FilePath file, int api, String test, int millis) throws Exception {
        file.write("""
                {"context": {"build": {"model": "P", "fingerprint": "p/%1$d", "version": {"sdk": %1$d}}},
                 "benchmarks": [{"name": "%2$s", "metrics": {"timeMs": {"runs": [%3$d.1, %3$d.2, %3$d.3, %3$d.4, %3$d.5]}}}]}""".formatted(api, test, millis), "UTF-8");
    }

    @Test
    void shouldKeepTwoSystemsApartAndBlameALowBatteryOnTheLab() throws Exception {
        WorkflowJob job = job("two systems");
        FilePath workspace = jenkins.jenkins.getWorkspaceFor(job);
        String script = "node { publishBenchmarks results: '*.json' }";
        phone(workspace.child("31.json"), 31, "start", 300);
        phone(workspace.child("34.json"), 34, "start", 100);
        Results first = verdicts(build(job, Result.SUCCESS, script)).results();
        new Administration(new JobStore(job).ledger(), new Signature("admin", Instant.now(), "For a test"))
                .approve(List.of(Artifact.of("a test", Thresholds.candidates(first))), key -> true);

        phone(workspace.child("31.json"), 31, "LOW-BATTERY_start", 900);
        phone(workspace.child("34.json"), 35, "start", 200);
        Run<?, ?> second = build(job, Result.FAILURE, script);

        assertThat(lines(second)).containsExactly("start.timeMs lab-fault", "start.timeMs regression");
        jenkins.assertLogContains("the OS build has changed from 'p/34' to 'p/35'", second);
    }

    @Test
    void shouldPublishTheGoodFilesOfAFreestyleJobAndNameTheOthers(@TempDir Path outside) throws Exception {
        FreeStyleProject job = jenkins.createFreeStyleProject("imported freestyle");
        PublishBenchmarksStep settings = new PublishBenchmarksStep();
        settings.results = "${BUILD_NUMBER}/*.json, *.qpa";
        settings.onError = "UNSTABLE";
        job.getPublishersList().add(new BenchmarkPublisher(settings));
        FilePath folder = jenkins.jenkins.getWorkspaceFor(job).child("1");
        FilePath secret = new FilePath(outside.toFile()).child("secret.json");
        write(secret, jmh("secret", 1, "s/op"));
        write(folder.child("good.json"), jmh("encode", 2, "ms/op"));
        folder.child("good.json").touch(0);
        folder.child("cut.json").write("[\n{\"benchmark\": ", "UTF-8");
        folder.child("link.json").symlinkTo(secret.getRemote(), TaskListener.NULL);

        FreeStyleBuild build = jenkins.buildAndAssertStatus(Result.UNSTABLE, job);

        assertThat(lines(build))
                .containsExactlyInAnyOrder(
                        "encode no-threshold",
                        "import 1/cut.json error",
                        "import 1/link.json error",
                        "import *.qpa error");
        assertThat(JenkinsRule.getLog(build))
                .contains("1/cut.json is not valid JSON at line 2", "leads out of the workspace")
                .doesNotContain("good.json");
    }

    @Test
    void shouldGiveEveryFileToTheReaderThatIsNamed() throws Exception {
        WorkflowJob job = job("named format");
        write(jenkins.jenkins.getWorkspaceFor(job).child("a.json"), jmh("encode", 2, "ms/op"));
        String script = "node { publishBenchmarks results: 'a.json', format: '%s' }";

        assertThat(lines(build(job, Result.FAILURE, script.formatted("glmark2"))))
                .containsExactly("import a.json error");
        write(jenkins.jenkins.getWorkspaceFor(job).child("a.json"), jmh("encode", 3, "ms/op"));
        assertThat(lines(build(job, Result.SUCCESS, script.formatted("JMH")))).containsExactly("encode no-threshold");
        jenkins.assertLogContains("format must be one of deqp, ", build(job, Result.FAILURE, script.formatted("xml")));
    }

    @Test
    void shouldFailWithoutAFileAWorkspaceOrAPatternWithinIt() throws Exception {
        WorkflowJob job = job("nothing imported");

        jenkins.assertLogContains(
                "No file in the workspace matches '*.json'",
                build(job, Result.FAILURE, "node { publishBenchmarks results: '*.json' }"));
        jenkins.assertLogContains(
                "results needs a workspace", build(job, Result.FAILURE, "publishBenchmarks results: '*.json'"));
        jenkins.assertLogContains(
                "within the workspace", build(job, Result.FAILURE, "node { publishBenchmarks results: '../*' }"));
    }
}
