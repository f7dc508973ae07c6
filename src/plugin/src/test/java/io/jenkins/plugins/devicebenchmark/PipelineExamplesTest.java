package io.jenkins.plugins.devicebenchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import hudson.FilePath;
import hudson.model.Result;
import hudson.util.Secret;
import io.jenkins.plugins.devicebenchmark.agent.RunnerCall;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import io.jenkins.plugins.devicebenchmark.pages.ConformanceAction;
import io.jenkins.plugins.devicebenchmark.runner.cli.Manual;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.PretendDeqp;
import io.jenkins.plugins.devicebenchmark.runner.program.TestGl;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.jvnet.hudson.test.JenkinsRule;

/** Runs each Pipeline of the README and the reference as it is written, on the fixture's phones, and checks what it is there to show. */
class PipelineExamplesTest extends OneJenkins {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    /** These have tests of their own, which follow them step by step. */
    private static final Set<String> GUIDES = Set.of(
            "getting-started.md",
            "gate-a-pull-request.md",
            "accept-a-slowdown.md",
            "find-the-commit.md",
            "add-a-device.md");

    private static final Pattern PIPELINE = Pattern.compile("(?s)```groovy\n(.*?)```");

    /** The lab's folder, so that no label reaches other tests. */
    @TempDir
    private Path home;

    private WorkflowJob job;
    private String example;
    private FilePath workspace;
    private Phone phone;

    static List<Arguments> examples() throws IOException {
        List<Arguments> examples = new ArrayList<>();
        for (Path page : Manual.pages()) {
            String name = page.getFileName().toString();
            List<String> scripts = PIPELINE.matcher(GUIDES.contains(name) ? "" : Files.readString(page))
                    .results()
                    .map(block -> block.group(1))
                    .toList();
            for (int index = 0; index < scripts.size(); index++) {
                examples.add(Arguments.of(name + " " + (index + 1), scripts.get(index)));
            }
        }
        return examples;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void shouldDoWhatThePageSays(String name, String script) throws Exception {
        TestGl.assumeMesa();
        jenkins.jenkins.setLabelString("lab");
        job = job(name);
        example = script;
        workspace = jenkins.jenkins.getWorkspaceFor(job);
        if (!script.contains("serial: 'local'") && script.contains("withBenchmarkDevice")) {
            phone = LAB.plugIn("Pixel 9");
            example = script.replace("/data/", phone.root() + "/data/");
        }
        switch (name) {
            case "README.md 1" ->
                assertThat(measured(run(Result.SUCCESS)))
                        .containsExactly("compiler.valid.mandelbrot.32", "unit-rate.mandelbrot");
            case "steps.md 1" -> readTheSummary();
            case "jobs.md 1" -> deployOnlyWhatIsNotSlower();
            case "jobs.md 2" -> retryAfterALabFault();
            case "administration.md 1" -> passASecret();
            case "alerts.md 1" -> mailAnAlert();
            case "conformance.md 1" -> joinTwoShards();
            case "importing.md 1" -> importWhatGradleWrote();
            default -> throw new AssertionError("Add a case here that checks the outcome of the example " + name + ".");
        }
    }

    private void readTheSummary() throws Exception {
        WorkflowRun build = run(Result.SUCCESS);

        assertThat(measured(build)).containsExactly("unit-rate.mandelbrot");
        assertThat(results(build).series()).allMatch(series -> series.subject().isPresent());
        assertThat(JenkinsRule.getLog(build)).containsPattern("(?m)^unit-rate\\.mandelbrot .*: no-threshold$");
    }

    private void deployOnlyWhatIsNotSlower() throws Exception {
        script("deploy", "echo Deployed");
        onPhone("codec-bench", decodesIn(100));
        WorkflowRun first = run(Result.SUCCESS);
        jenkins.assertLogContains("Deployed", first);
        new Administration(new JobStore(job).ledger(), new Signature("admin", Instant.now(), "For a test"))
                .approve(
                        List.of(Artifact.of("a test", Thresholds.candidates(results(first)))),
                        key -> key.name().endsWith("decode"));

        onPhone("codec-bench", decodesIn(200));
        WorkflowRun slower = run(Result.FAILURE);
        assertThat(summary(slower).getFailed()).isEqualTo(1);
        jenkins.assertLogNotContains("Deployed", slower);

        phone.setThermalStatus(3);
        jenkins.assertLogNotContains("Deployed", run(Result.UNSTABLE));
    }

    /** The phone throttles during the first attempt, and has cooled by the second. */
    private void retryAfterALabFault() throws Exception {
        String status = "state/dumpsys-thermalservice";
        phone.setThermalStatus(3);
        phone.write("hot", phone.read(status) + "\n");
        phone.setThermalStatus(0);
        phone.write("cool", phone.read(status) + "\n");
        onPhone(
                "codec-bench",
                "cd '%s'; [ ! -s hot ] || { cat hot >%s; : >hot; }; %s"
                        .formatted(phone.root(), status, decodesIn(100)));
        example = """
                def retry(int count, Closure body) { steps.retry(count) { sh "cd '%s'; cat cool >%s"; body() } }
                """.formatted(phone.root(), status) + example;

        WorkflowRun build = run(Result.SUCCESS);

        assertThat(JenkinsRule.getLog(build)).contains("commandBenchmark was cut short", "Retrying");
        assertThat(measured(build)).anyMatch(name -> name.endsWith("decode"));
    }

    private void passASecret() throws Exception {
        String secret = "a-made-up-login";
        SystemCredentialsProvider.getInstance()
                .getCredentials()
                .add(new StringCredentialsImpl(CredentialsScope.GLOBAL, "feed", "", Secret.fromString(secret)));
        onPhone("feed", "[ \"$2\" = " + secret + " ] && while sleep 0.01; do echo; done");

        WorkflowRun build = run(Result.SUCCESS);

        assertThat(measured(build)).singleElement().asString().startsWith("unit-rate.");
        assertThat(Paced.filesWith(secret, build.getRootDir().toPath())).isEmpty();
    }

    /** The alert is about a made-up series, so that no noise can decide it. */
    private void mailAnAlert() throws Exception {
        approved(job, "made-up");
        example = "given 'made-up=200'\n" + example;
        String runner =
                Path.of(RunnerCall.class.getResource("runner.jar").toURI()).toString();
        example = "node { sh \"'%s/bin/java' -jar '%s' devices label %s nightly --lab-home '%s'\" }\n"
                        .formatted(System.getProperty("java.home"), runner, phone.serial(), home)
                + example;

        WorkflowRun build = run(Result.FAILURE);

        assertThat(measured(build)).containsExactly("made-up", "unit-rate.geometry");
        assertThat(JenkinsRule.getLog(build)).containsPattern("Mail to performance@example.com: .*made-up.*/alerts/");
    }

    private void joinTwoShards() throws Exception {
        workspace.child("glcts").copyFrom(new FilePath(PretendDeqp.binary().toFile()));
        workspace.child("glcts").chmod(0755);
        workspace.child("gles3-khr-main.txt").write("KHR-GLES3.a\nKHR-GLES3.b\nKHR-GLES3.c\nKHR-GLES3.d\n", "UTF-8");
        example = "node { stash 'cts' }\n" + example;
        LAB.plugIn("Pixel 9");

        assertThat(run(Result.SUCCESS).getAction(ConformanceAction.class).getRuns())
                .singleElement()
                .matches(run -> run.isComplete() && run.getRate() == 1, "is complete, and has passed");
    }

    private void importWhatGradleWrote() throws Exception {
        Path report = Jobs.root().resolve("src/core/src/test/resources/import/androidx.json");
        script("gradlew", "mkdir build && cat '" + report + "' >build/shop-benchmarkData.json");

        assertThat(measured(run(Result.SUCCESS))).contains("com.shop.Feed.scroll.frameCount");
    }

    private WorkflowRun run(Result expected) throws Exception {
        String shortened = Files.readString(
                        Path.of(getClass().getResource("shortened.groovy").toURI()))
                .replace("PHONES", Phones.access(LAB))
                .replace("LAB_FOLDER", home.toString());
        return build(job, expected, shortened + example);
    }

    private void script(String name, String body) throws IOException, InterruptedException {
        workspace.child(name).write("#!/bin/sh\n" + body + "\n", "UTF-8");
        workspace.child(name).chmod(0755);
    }

    private void onPhone(String program, String body) throws IOException {
        phone.write("data/local/tmp/" + program, "#!/bin/sh\n" + body + "\n");
    }

    private static String decodesIn(int millis) {
        return "echo name,value,unit; echo decode," + millis + ",ms";
    }

    private static Results results(WorkflowRun build) throws IOException {
        assertThat(build.getAction(BuildAction.class))
                .as(JenkinsRule.getLog(build))
                .isNotNull();
        return build.getAction(BuildAction.class).assessment().results();
    }

    /** The names of the series that have a value, in order. */
    private static List<String> measured(WorkflowRun build) throws IOException {
        assertThat(results(build).series()).allMatch(series -> series.value().isPresent());
        return results(build).series().stream()
                .map(series -> series.key().name())
                .sorted()
                .toList();
    }
}
