package io.jenkins.plugins.devicebenchmark.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hudson.model.Result;
import hudson.plugins.git.GitSCM;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import io.jenkins.plugins.devicebenchmark.Examples;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.runner.GitRepository;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/getting-started.md with the page's own scripts, and builds the root Jenkinsfile. To take the screenshots in docs/images again:
 *
 * <pre>
 * mvn -Pjenkins,quick -pl src/plugin -am package -Dtest=GettingStartedTest -Dsurefire.failIfNoSpecifiedTests=false -Ddevbench.screenshots=true
 * </pre>
 */
@Tag("measures")
class GettingStartedTest extends OneJenkins {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    /** Goes before a script, whose steps then run with all their own arguments, but briefly and on a busy machine too. */
    private static final String BRIEFLY = """
            def compilerBenchmark(Map given) { steps.compilerBenchmark([cases: 'cache.texture.plain.1'] + given + [iterations: 3]) }
            def unitRateBenchmark(Map given) { steps.unitRateBenchmark(given + [duration: 1]) }
            def systemLoadBenchmark(Map given) { steps.systemLoadBenchmark(given + [rounds: 1, work: 25, minIdle: 0]) }
            def latencyBenchmark(Map given) { steps.latencyBenchmark(given + [pause: 0, warmup: 0]) }
            """;

    private static final String APK = "app/build/outputs/apk/release/app-release.apk";

    /** A cold start takes about 300 ms, and 100 ms more if the installed app is the slow one, whose manifest ends in a space. */
    private static final String START_TIME = """
            time=$((300 + count * 7 % 4))
            if grep -qs ' $' "$state/packages/com.example.feed.apk"; then time=$((time + 100)); fi
            """;

    private static Newcomer reader;
    private static List<String> scripts;

    @TempDir
    private Path folder;

    @BeforeAll
    static void prepareJenkins() throws Exception {
        new Visitors(jenkins);
        GitSCM.ALLOW_LOCAL_CHECKOUT = true;
        jenkins.jenkins.setLabelString("lab");
        jenkins.jenkins
                .getGlobalNodeProperties()
                .add(new EnvironmentVariablesNodeProperty(new EnvironmentVariablesNodeProperty.Entry(
                        "ANDROID_ADB_SERVER_PORT", Integer.toString(LAB.port()))));
        scripts = Examples.blocks(Newcomer.PAGE, "groovy");
        assertThat(scripts).as("the scripts that have a test").hasSize(4);
        assertThat(Examples.blocks(Newcomer.PAGE, "text"))
                .as("the quotations that have a test")
                .hasSize(6);
        reader = new Newcomer(jenkins);
    }

    @AfterAll
    static void leave() {
        GitSCM.ALLOW_LOCAL_CHECKOUT = false;
        if (reader != null) {
            reader.close();
        }
    }

    /** The library sleeps for most of the time that is measured, so noise is small beside the margin and the slowdown. */
    @Test
    void shouldPassAnUnchangedDriverAndFailASlowerOne() throws Exception {
        String script = scripts.get(0);
        WorkflowJob job = job("driver");

        WorkflowRun first = build(job, Result.SUCCESS, script);
        Newcomer.expectQuotation(0, first);
        reader.review(first);
        assertThat(reader.browser().shown("#db-differences .db-row").get(0)).contains("1.5% in pairs");
        reader.photograph("approve.png", ".db-sticky");
        reader.choose("Approve");
        assertThat(reader.browser().shown("#entry-1").get(0)).contains("admin", "A good build");
        assertThat(first.isKeepLog()).isTrue();

        WorkflowRun unchanged = build(job, Result.SUCCESS, script);
        Newcomer.expectQuotation(1, unchanged);
        assertThat(summary(unchanged).getOutcome()).isEqualTo("passed");
        assertThat(change(unchanged).change()).isLessThan(5);

        reader.open(job.getUrl());
        reader.named("a", "Build Now");
        reader.named("a", "Configure");
        WorkflowRun slower = build(job, Result.FAILURE, script.replace("-DLINK_MS=10", "-DLINK_MS=15"));
        Newcomer.expectQuotation(2, slower);
        assertThat(change(slower).phase()).hasValue("link");
        reader.openResults(slower);
        reader.browser().follow("#db-results a");
        assertThat(reader.browser().shown("#db-size, #db-since").toString())
                .contains("slower than the control", "The last good build is #2");
        reader.photograph("failed-series.png", ".db-answers");

        reader.open(job.getUrl());
        assertThat(reader.browser().shown(".db-box a.db-spot"))
                .as("three values and two paired changes")
                .hasSize(5);
    }

    @Test
    void shouldMeasureTheDriverOfARepository() throws Exception {
        GitRepository repository = GitRepository.create(folder);
        repository.commit("Add the driver", "driver.c", scripts.get(0).split("'''")[1]);
        repository.commit(
                "Build it",
                "Makefile",
                "out/libMyGL.so:\n\tmkdir -p out && cc -shared -fPIC -DLINK_MS=0 driver.c -o $@ -ldl\n");

        WorkflowRun first = Jobs.build(jenkins, Result.SUCCESS, fromRepository("own-driver", repository, 1));

        assertThat(series(first))
                .extracting(judged -> judged.series().metric().kind())
                .containsExactlyInAnyOrder(Kind.COMPILER, Kind.UNIT_RATE);
        assertThat(series(first)).allSatisfy(judged -> {
            assertThat(judged.series().key().profile()).contains("libMyGL.so");
            assertThat(judged.series().subject()).isPresent();
            assertThat(judged.series().value().orElseThrow()).isPositive();
        });
    }

    @Test
    void shouldPassTheSettingsAppOfAnyPhone() throws Exception {
        AppPhone phone = plugIn("com.android.settings");
        phone.apk(phone.phone().root().resolve("state/packages/com.android.settings.apk"), "com.android.settings");
        WorkflowJob job = job("phone");

        WorkflowRun first = build(job, Result.SUCCESS, BRIEFLY + scripts.get(2));
        Newcomer.expectQuotation(3, first);
        reader.approve(first);
        WorkflowRun second = Jobs.build(jenkins, Result.SUCCESS, job);

        Newcomer.expectQuotation(4, second);
        assertThat(summary(second).getOutcome()).isEqualTo("passed");
    }

    @Test
    void shouldFailAnAppThatStartsMoreSlowly() throws Exception {
        AppPhone phone = plugIn("com.example.feed");
        String quick = Files.readString(phone.apk(folder.resolve("quick.apk"), "com.example.feed"));
        String slow = Files.readString(phone.apk(folder.resolve("slow.apk"), "com.example.feed "));
        GitRepository repository = GitRepository.create(folder.resolve("feed"));
        Files.writeString(repository.folder().resolve("gradlew"), "#!/bin/sh\ninstall -D source " + APK + "\n");
        repository.git("add", "--chmod=+x", "gradlew");
        repository.commit("Add the app", "source", quick);
        WorkflowJob job = fromRepository("feed", repository, 3);

        reader.approve(Jobs.build(jenkins, Result.SUCCESS, job));
        repository.commit("Sleep in onCreate", "source", slow);
        WorkflowRun slower = Jobs.build(jenkins, Result.FAILURE, job);

        Newcomer.expectQuotation(5, slower);
        assertThat(change(slower).change()).isCloseTo(33.2, within(1.5));
        reader.openResults(slower);
        reader.photograph("app-results.png", "#db-results + *");

        repository.commit("Revert the sleep", "source", quick);
        WorkflowRun reverted = Jobs.build(jenkins, Result.SUCCESS, job);
        assertThat(change(reverted).change()).isCloseTo(0, within(1.5));
    }

    /** That an approved build of it passes, and a heavier one fails, is left to bin/demo and the acceptance run. */
    @Test
    void shouldMeasureThreeBenchmarksWithTheRootJenkinsfile() throws Exception {
        String script = Files.readString(Jobs.root().resolve("Jenkinsfile"))
                .replace("defaultValue: '100'", "defaultValue: '115'")
                .replace("defaultValue: false", "defaultValue: true");

        WorkflowRun first = build(job("example"), Result.SUCCESS, BRIEFLY + script);

        assertThat(series(first))
                .allMatch(judged -> judged.series().subject().isPresent())
                .extracting(judged -> judged.series().metric().kind())
                .containsExactlyInAnyOrder(Kind.COMPILER, Kind.UNIT_RATE, Kind.SYSTEM_LOAD);
        assertThat(series(first))
                .filteredOn(judged -> judged.series().metric().kind() == Kind.UNIT_RATE)
                .allSatisfy(judged -> assertThat(judged.series().facts()).containsEntry("work", "115"));
        assertThat(first.getArtifacts())
                .extracting(artifact -> artifact.relativePath)
                .containsExactlyInAnyOrder(
                        "device-benchmark/results.json",
                        "device-benchmark/thresholds/candidates.json",
                        "device-benchmark/thresholds/applied.json",
                        "device-benchmark/junit.xml",
                        "device-benchmark/summary.md");
    }

    @Test
    @EnabledIfSystemProperty(named = Newcomer.SCREENSHOTS, matches = "true")
    void shouldShowOneFailureAmongPassesForTheReadme() throws Exception {
        String script = """
                node('lab') {
                    withBenchmarkDevice(serial: 'local') {
                        compilerBenchmark control: 'approved', cases: 'valid.texture.plain.1,cache.texture.plain.1'
                        unitRateBenchmark control: 'approved', scene: 'mandelbrot', duration: 2, work: %d
                    }
                    publishBenchmarks()
                }
                """;
        WorkflowJob job = job("readme");
        reader.approve(build(job, Result.SUCCESS, script.formatted(100)));

        WorkflowRun heavier = build(job, Result.FAILURE, script.formatted(130));

        reader.openResults(heavier);
        reader.photograph("results.png", "#db-results + *");
        assertThat(summary(heavier).getHeadline()).contains("1 failed, 2 passed");
    }

    private static AppPhone plugIn(String app) throws Exception {
        AppPhone phone = new AppPhone(LAB.plugIn("Test phone"));
        phone.phone().write("state/launcher", app + "/.Main\n");
        phone.phone().write("state/on-start", START_TIME);
        return phone;
    }

    /** A job whose Jenkinsfile is one of the page's scripts. */
    private static WorkflowJob fromRepository(String name, GitRepository repository, int script) throws Exception {
        repository.commit("Add a benchmark", "Jenkinsfile", BRIEFLY + scripts.get(script));
        WorkflowJob job = job(name);
        job.setDefinition(
                new CpsScmFlowDefinition(new GitSCM(repository.folder().toString()), "Jenkinsfile"));
        return job;
    }

    private static List<JudgedSeries> series(WorkflowRun build) {
        return build.getAction(BuildAction.class).assessment().series();
    }

    private static PairedChange change(WorkflowRun build) {
        assertThat(series(build)).hasSize(1);
        return series(build).get(0).judgement().paired().orElseThrow();
    }
}
