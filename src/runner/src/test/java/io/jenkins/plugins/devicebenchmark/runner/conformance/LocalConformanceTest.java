package io.jenkins.plugins.devicebenchmark.runner.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.conformance.store.RunFile;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.fixture.PretendDeqp;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Runner;
import io.jenkins.plugins.devicebenchmark.runner.program.TestGl;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalConformanceTest {
    private Suite suite;

    @BeforeEach
    void enter(@TempDir Path folder) {
        suite = new Suite(folder.resolve("a job's folder"));
    }

    @Test
    void shouldLoseOneCaseToEachCrashOrHang() throws Exception {
        suite.list(
                "k.pass",
                "a.pass",
                "b.crash",
                "c.trap",
                "d.unsupported",
                "e.hang",
                "f.babble",
                "g.exhaust",
                "h.fail",
                "i.poison",
                "j.warn");

        Cli run = suite.local("--case-timeout", 1, "--retries", 0);

        assertThat(suite.statuses())
                .containsExactly(
                        "k.pass=Pass",
                        "a.pass=Pass",
                        "b.crash=Crash",
                        "c.trap=Crash",
                        "d.unsupported=NotSupported",
                        "e.hang=Timeout",
                        "f.babble=Timeout",
                        "g.exhaust=ResourceError",
                        "h.fail=Fail",
                        "i.poison=Crash",
                        "j.warn=QualityWarning");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("36.36% conformance and 18.18% strict, of 11 cases. Complete.");
        assertThat(suite.result("b.crash").details()).contains("signal 11");
        assertThat(suite.result("b.crash").log()).contains("driver: assertion failed");
        assertThat(suite.result("h.fail").log()).contains("Got 83 faulty pixels <b>here</b>");
        assertThat(Cli.run("conformance", "report", suite.file("out/logs"), "--case-list", suite.file("main.txt"))
                        .out())
                .contains("36.36% conformance and 18.18% strict, of 11 cases. Complete.");
    }

    @Test
    void shouldGiveEachCaseItsOwnTimeLimit() throws Exception {
        suite.list(IntStream.range(0, 12).mapToObj(n -> n + ".sleep_200").toArray(String[]::new));

        assertThat(suite.local("--case-timeout", 2, "--retries", 0).status()).isZero();
    }

    @Test
    void shouldNameUnknownCasesAndNotCallTheRunComplete() throws Exception {
        suite.list("a.pass", "b.unknown");
        Cli some = suite.local();
        assertThat(some.status()).isEqualTo(3);
        assertThat(some.out()).contains("of 1 case. Incomplete: 1 unknown.", "no such case", "p.b.unknown");

        suite.list("b.foreign");
        Cli all = suite.local();
        assertThat(all.status()).isEqualTo(3);
        assertThat(all.out()).contains("No rate");
        assertThat(suite.statuses()).containsExactly("b.foreign=Unknown");
    }

    @Test
    void shouldRefuseABadFlagAndKeepTheEarlierRun() throws Exception {
        suite.list("a.pass", "b.pass");
        suite.local();
        byte[] earlier = Files.readAllBytes(suite.file("out/" + RunFile.NAME));

        Cli run = suite.local("--flag=--nonsense");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("before it began any case", "Unrecognized command line option '--nonsense'");
        assertThat(run.out()).isEmpty();
        assertThat(suite.file("out/" + RunFile.NAME)).hasBinaryContent(earlier);
        for (String flag : List.of(
                "--deqp-case=p.*",
                "-f=other.txt",
                "-e=p.a.*",
                "--deqp-exclude-case=p.a.*",
                "--deqp-log-flush=disable",
                "--deqp-a=1 --deqp-b=2",
                "fbo")) {
            assertThat(suite.local("--flag=" + flag).err()).startsWith("devbench: --flag '" + flag + "'");
        }
    }

    @Test
    void shouldNotBlameTheCasesForAWedgedGpu() throws Exception {
        suite.list("a.pass", "b.wedge", "c.pass", "d.pass");

        Cli run = suite.local();

        assertThat(suite.statuses())
                .containsExactly("a.pass=Pass", "b.wedge=Crash", "c.pass=Unreached", "d.pass=Unreached");
        assertThat(run.out()).contains("Incomplete: 2 unreached", "no longer runs p.a.pass");
    }

    @Test
    void shouldTellFlakesFromNewFailuresByTheLists() throws Exception {
        suite.list("a.fail", "b.flaky", "c.pass", "d.fail", "e.hang", "f.hang", "f.pass", "g.crash");
        Object[] lists = {
            "--expected-failures", suite.write("fails.txt", "p.a.fail,Fail", "p.c.pass,Crash", "p.g.crash,Crash"),
            "--flakes", suite.write("flakes.txt", "p\\.d\\..*"),
            "--skips", suite.write("skips.txt", "# Too slow", "e.h.*"),
            "--skip-names", suite.write("names.txt", "p.f.hang", "p.f")
        };

        Cli run = suite.local(lists);

        assertThat(run.out())
                .contains(
                        "(without 2 skipped). Complete.",
                        "1 new flake, 1 unexpected pass, 1 known flake, 2 expected failures",
                        "p.b.flaky: Fail, then Pass");
        assertThat(run.status()).isZero();
        assertThat(suite.result("a.fail").reruns()).isEmpty();

        Cli broken = suite.local(Stream.concat(Stream.of(lists), Stream.of("--backend-env", "PRETEND_FAIL=f.pass"))
                .toArray());
        assertThat(broken.status()).isEqualTo(1);
        assertThat(broken.out()).contains("1 new failure. Fix the driver, or", "p.f.pass: Fail, then Fail");
        assertThat(suite.file("out/failures.txt"))
                .content()
                .contains("p.f.pass,Fail\np.g.crash,Crash\n", "# Flaky: p.d.fail");
    }

    @Test
    void shouldNotRunWhatAnglesExpectationsSkip() throws Exception {
        suite.list("a.fail", "b.crash", "c.pass");
        Object expectations =
                suite.write("angle.txt", "1 LINUX : p.a.* = FAIL", "2 : p.b.* = SKIP", "3 WIN : p.c.* = SKIP");

        assertThat(suite.local("--expected-failures", expectations, "--conditions", "linux")
                        .status())
                .isZero();
        assertThat(suite.statuses()).containsExactly("a.fail=Fail", "b.crash=Skipped", "c.pass=Pass");
    }

    @Test
    void shouldJudgeAFractionByAnEarlierRunOfTheWholeList() throws Exception {
        suite.list("a.fail", "b.pass", "c.pass", "d.pass");
        assertThat(suite.local("--out", suite.file("before")).status()).isEqualTo(1);

        Cli same = suite.local("--baseline", suite.file("before"), "--fraction", 2);
        assertThat(same.status()).isZero();
        assertThat(same.out()).contains("main (fraction 1/2)", "of 2 cases. Part of the list.", "1 expected failure");
        assertThat(suite.file("out/conformance.json")).content().contains("\"complete\": false");

        Cli worse = suite.local("--baseline", suite.file("before"), "--backend-env", "PRETEND_FAIL=d.pass");
        assertThat(worse.status()).isEqualTo(1);
        assertThat(worse.out()).contains("1 new failure, 1 expected failure");
    }

    @Test
    void shouldCallShardsCompleteOnlyWhenAllAreThere() throws Exception {
        suite.list("a.pass", "b.pass", "c.unsupported");
        assertThat(suite.local("--shard", "1/2", "--out", suite.file("one")).status())
                .isZero();
        suite.local("--shard", "2/2", "--out", suite.file("two"));

        Cli half = Cli.run("conformance", "report", suite.file("one"));
        Cli both = Cli.run("conformance", "report", suite.file("one"), suite.file("two"), "--markdown");

        assertThat(half.status()).isEqualTo(3);
        assertThat(half.out()).contains("Incomplete: shard 2 of 2 missing");
        assertThat(both.status()).isZero();
        assertThat(both.out()).contains("| 100.00% | 66.67% | 3 | 0 | 0 | Complete | No failures |");
    }

    @Test
    void shouldGateOnTheBackendsPreflightButNotOnItsDefaultFramebuffer() throws Exception {
        suite.list("a.env", "b.data");
        suite.write("build/gl_cts/marker", "");
        Path binary = Files.write(suite.file("build/glcts"), Files.readAllBytes(PretendDeqp.binary()));
        List<Object> line = suite.line(
                "--binary",
                binary,
                "--device",
                "local",
                "--env",
                "LIBGL_ALWAYS_SOFTWARE=1",
                "--library",
                TestGl.library(),
                "--preset",
                "mobilegl",
                "--flag=--deqp-terminate-on-device-lost=enable",
                "--backend-env",
                "TEST_GL_FAULT=black-surface");

        Cli run = Cli.run(line.toArray());

        assertThat(suite.statuses()).containsExactly("a.env=Fail", "b.data=Pass");
        assertThat(suite.result("a.env").log())
                .contains("flags --deqp-surface-type=fbo --deqp-terminate-on-device-lost=enable texture=1 path="
                        + TestGl.library().getParent());
        assertThat(run.out())
                .contains(
                        "/ libtest_gl.so",
                        "The default framebuffer does not read back",
                        "The program drew with 'Pretend GPU'");

        line.set(line.indexOf("TEST_GL_FAULT=black-surface"), "TEST_GL_FAULT=black");
        Cli black = Cli.run(line.toArray());
        assertThat(black.status()).isEqualTo(3);
        assertThat(black.out()).contains("No rate. Incomplete: 2 unreached.", "preflight failed");
    }

    @Test
    void shouldGiveVerdictsOnPerformanceCases() throws Exception {
        suite.list("performance.compile", "performance.rate");
        assertThat(suite.local("--out", suite.file("before")).status()).isZero();
        assertThat(ResultsJson.read(suite.file("before/results.json")).series())
                .map(one -> one.key().name() + " " + one.metric().unit() + " "
                        + one.runs().get(0).samples().size())
                .containsExactly("p.performance.compile ms 15", "p.performance.rate MPix/s 1");

        Cli again = suite.local("--reference", suite.file("before"));
        assertThat(again.status()).as(again.err()).isZero();
        Cli slower = suite.local("--reference", suite.file("before"), "--backend-env", "PRETEND_MS=15", "--reruns", 1);

        assertThat(slower.status()).isEqualTo(1);
        assertThat(slower.out()).contains("100.00% conformance", "2 failed");
        assertThat(ResultsJson.read(suite.file("out/results.json")).series())
                .allMatch(one -> one.runs().size() == 2);
    }

    @Test
    void shouldKeepWhatWasFinishedWhenItIsStopped() throws Exception {
        suite.list("a.pass", "b.stall", "c.pass");
        try (Runner runner = Runner.start(suite.file("."), suite.localLine())) {
            Suite.await(suite.file("stalled"));
            runner.process().destroy();
            assertThat(runner.exitStatus()).isNotZero();
        }

        assertThat(suite.statuses()).containsExactly("a.pass=Pass", "b.stall=Unreached", "c.pass=Unreached");
    }
}
