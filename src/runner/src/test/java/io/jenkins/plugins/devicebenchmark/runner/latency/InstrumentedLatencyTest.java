package io.jenkins.plugins.devicebenchmark.runner.latency;

import static io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone.CRASH;
import static io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone.END;
import static io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone.ended;
import static io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone.passed;
import static io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone.print;
import static io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone.report;
import static io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone.started;
import static io.jenkins.plugins.devicebenchmark.runner.latency.LatencyRun.problem;
import static io.jenkins.plugins.devicebenchmark.runner.latency.LatencyRun.samples;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs scripted instrumentations over a real adb. */
@Tag("slow")
class InstrumentedLatencyTest {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final String SEND = "org.shop.perf.CartTest#send";
    private static final String BIND = "org.shop.perf.CartTest#bind";

    @TempDir
    private Path folder;

    private AppPhone phone;
    private Path app;
    private Path tests;

    @BeforeEach
    void plugIn() throws Exception {
        phone = new AppPhone(LAB.plugIn("Pixel 9"));
        app = phone.apk(folder.resolve("my app.apk"), "org.shop");
        tests = phone.apk(
                folder.resolve("tests.apk"), "org.shop.test androidx.test.runner.AndroidJUnitRunner org.shop");
    }

    @Test
    void shouldTakePerftestsSamplesFromThisRunsLogOnALeasedDevice() throws IOException {
        phone.list(SEND, BIND, "org.shop.perf.OtherTest#other");
        phone.answer(SEND, perftest(SEND, 1200) + END);
        phone.answer(BIND, perftest(BIND, 77) + END);
        phone.phone().write("state/log", logged("send", 1200, "1100, 1200, 1900") + logged("bind", 50, "50, 50, 50"));
        Path lease = folder.resolve("lease.json");
        Cli acquired = Cli.run(
                "devices",
                "acquire",
                "--no-gl",
                "--lab-home",
                folder.resolve("lab"),
                "--device",
                phone.phone().serial(),
                "--adb-port",
                LAB.port(),
                "--owner",
                "latency",
                "--lease",
                lease);

        assertThat(acquired.status()).as(acquired.err()).isZero();

        Map<String, Series> series = run("--lease", lease, "--classes", "Cart*", "--argument", "size=two words")
                .series(0);

        assertThat(series).containsOnlyKeys("CartTest.send", "CartTest.bind");
        assertThat(samples(series.get("CartTest.send"))).containsExactly(1100, 1200, 1900);
        assertThat(series.get("CartTest.send").value()).hasValue(1200);
        assertThat(series.get("CartTest.send").metric()).isEqualTo(Metric.samples("ns", Direction.LOWER));
        assertThat(series.get("CartTest.send").key().parameters()).containsEntry("package", "org.shop.test");
        assertThat(samples(series.get("CartTest.bind"))).containsExactly(77);
        assertThat(series.get("CartTest.bind").metric().kind()).isEqualTo(Kind.SUMMARY);
        assertThat(phone.calls("am instrument"))
                .hasSize(3)
                .allMatch(call ->
                        call.endsWith("-e size two words org.shop.test/androidx.test.runner.AndroidJUnitRunner"));
    }

    @Test
    void shouldSayOnceThatAMetricWithoutADirectionIsLeftOut() throws IOException {
        phone.list(SEND);
        phone.answer(SEND, passed(SEND, report(2, "decode_s=3", "encode_ms=4")) + END);

        LatencyRun run = run("--runs", 2);

        assertThat(run.series(0)).containsOnlyKeys("CartTest.send.encode_ms");
        assertThat(run.cli().err()).containsOnlyOnce("CartTest.send.decode_s, whose name does not tell");
    }

    @Test
    void shouldKeepFinishedTestsAndTellEachKindOfTrouble() throws IOException {
        String[] all = Stream.of(
                        "a.Param#one[x=1,y=2]",
                        "a.Param#two[x=1,y=2]",
                        "a.Param#three[x=1,y=2]",
                        "a.T#fails",
                        "a.T#cut",
                        "a.T#hangs",
                        "a.T#gone",
                        "a.T#skipped",
                        "a.T#plain",
                        "a.T#good")
                .toArray(String[]::new);
        phone.list(all);
        phone.answer("a.Param", perftest(all[0], 5) + started(all[1]) + CRASH);
        phone.answer("a.T#fails", ended("a.T#fails", -2, "java.lang.AssertionError: no cart") + END);
        phone.answer("a.T#cut", started("a.T#cut") + "INSTRUMENTATION_STATUS: cut_median=12");
        phone.script("a.T#hangs", print(started("a.T#hangs")) + "sleep 600");
        phone.answer(
                "a.T#gone",
                report(-1, "Error=Unable to find instrumentation info for: x", "id=ActivityManagerService"));
        phone.answer("a.T#skipped", ended("a.T#skipped", -4, "org.junit.AssumptionViolatedException") + END);
        phone.answer("a.T#plain", passed("a.T#plain", "") + END);
        phone.answer("a.T#good", perftest("a.T#good", 9) + CRASH);

        LatencyRun run = run("--timeout", 2);

        Map<String, Series> series = run.series(3);
        assertThat(samples(series.get("Param.one[x=1,y=2].one"))).containsExactly(5);
        assertThat(problem(series.get("Param.two[x=1,y=2]"))).startsWith("ERROR: its process crashed");
        assertThat(problem(series.get("Param.three[x=1,y=2]")))
                .startsWith("MISSING: it was not reached, because the process crashed");
        assertThat(problem(series.get("T.fails")))
                .startsWith("ERROR: the test failed")
                .contains("no cart");
        assertThat(problem(series.get("T.cut"))).startsWith("MISSING: the output is cut off");
        assertThat(problem(series.get("T.hangs"))).startsWith("ERROR: the test did not finish within 2 s");
        assertThat(problem(series.get("T.gone"))).startsWith("ERROR: the instrumentation did not start");
        assertThat(samples(series.get("T.good"))).containsExactly(9);
        assertThat(problem(series.get("instrumentation"))).startsWith("ERROR: the process crashed after 1");
        assertThat(series).hasSize(9);
        assertThat(run.cli().err()).contains("T.skipped was skipped", "T.plain reports no metric");
        assertThat(phone.phone().processes()).isEmpty();
    }

    @Test
    void shouldRunAgainOnlyTheAndroidxTestThatLooksWorseAndMissOneThatIsGone() throws IOException {
        phone.list(SEND, BIND, "org.shop.perf.OldTest#old");
        for (String test : List.of(SEND, BIND, "org.shop.perf.OldTest#old")) {
            androidx(test, 100);
        }
        LatencyRun before = run();
        assertThat(samples(before.series(0).get("CartTest.send.timeNs")))
                .hasSize(12)
                .startsWith(100, 101);
        phone.list(SEND, BIND);
        androidx(SEND, 150);
        phone.phone().write("state/calls", "");

        LatencyRun after = run("--reference", before.out());

        Map<String, Series> series = after.series(1);
        assertThat(series.get("CartTest.send.timeNs").runs()).hasSizeGreaterThan(2);
        assertThat(series.get("CartTest.send.allocationCount").runs()).hasSize(1);
        assertThat(series.get("CartTest.send.timeNs").facts()).containsEntry("model", "Pixel 9");
        assertThat(phone.calls("am instrument"))
                .filteredOn(call -> call.contains(BIND))
                .hasSize(1);
        assertThat(problem(series.get("OldTest.old.timeNs"))).startsWith("MISSING");
        assertThat(phone.calls("pm install")).isEmpty();
        assertThat(phone.phone().root().resolve("sdcard/Android/media/org.shop"))
                .isEmptyDirectory();
    }

    @Test
    void shouldRepeatOnlyTheTestDuringWhichThePhoneRebooted() throws IOException {
        phone.list(SEND, BIND);
        phone.answer(SEND, perftest(SEND, 1) + END);
        String rebootOnce = "mkdir \"$DEVBENCH_SYSROOT/state/once\" && setprop sys.powerctl reboot && sleep 600\n";
        phone.script(
                BIND,
                print(started(BIND))
                        + rebootOnce
                        + print(perftest(BIND, 2).substring(started(BIND).length()) + END));

        Map<String, Series> series = run().series(0);

        assertThat(samples(series.get("CartTest.bind"))).containsExactly(2);
        assertThat(series.get("CartTest.bind").runs().get(0).facts()).containsEntry("repeatedBecause", "rebooted");
        assertThat(phone.calls("am instrument"))
                .filteredOn(call -> call.contains(SEND))
                .hasSize(1);
    }

    @Test
    void shouldRefuseWhatCannotBeRun() throws IOException {
        assertThat(LatencyRun.on(LAB, phone, folder, "--install", tests).refusal())
                .contains("org.shop.test tests org.shop, which is not installed");
        assertThat(LatencyRun.on(LAB, phone, folder, "--install", app).refusal())
                .contains("has a test runner", "--app");
        assertThat(run("--runner", "org.shop.tset").refusal()).contains("is not installed", "org.shop.test/androidx");
        assertThat(run("--install", phone.apk(folder.resolve("more.apk"), "org.more .Runner org.shop"))
                        .refusal())
                .contains("several test runners", "org.more/org.more.Runner");
        phone.list(SEND);
        assertThat(run(
                                "--install",
                                folder.resolve("more.apk"),
                                "--runner",
                                "org.more/.Runner",
                                "--classes",
                                "CartTest,CratTest")
                        .refusal())
                .contains("no test matches 'CratTest'. The classes are CartTest.");
    }

    @Test
    void shouldNotSucceedWithoutMeasuring() throws IOException {
        phone.answer("list", CRASH);
        assertThat(problem(run().series(3).get("instrumentation"))).startsWith("ERROR: the process crashed");

        phone.list(SEND);
        phone.answer(SEND, passed(SEND, "") + END);
        assertThat(problem(run().series(3).get("CartTest.send")))
                .contains("none of the chosen tests reported a metric");
    }

    @Test
    void shouldStopTheTestsProcessWhenAborted() throws Exception {
        phone.list(SEND);
        phone.script(SEND, "echo front >\"$DEVBENCH_SYSROOT/state/app\"; sleep 600");
        Object[] line = LatencyRun.line(LAB, phone, folder.resolve("out"), "--install", app, "--install", tests)
                .toArray();
        Thread runner = new Thread(() -> Cli.run(line));
        runner.start();
        while (runner.isAlive() && !"front".equals(phone.phone().read("state/app"))) {
            Thread.sleep(20);
        }
        assertThat(runner.isAlive()).isTrue();

        runner.interrupt();
        runner.join();

        assertThat(phone.phone().read("state/app")).isEqualTo("none");
        assertThat(phone.phone().processes()).isEmpty();
    }

    /** Without {@code -Pandroid} the package has no harness, and must say so. */
    @Test
    void shouldRunThePackagedHarnessWithoutAnyOption() throws IOException {
        if (!phone.admitHarness()) {
            assertThat(LatencyRun.on(LAB, phone, folder).refusal()).contains("-Pandroid");
            return;
        }
        String test = Harness.TESTS + ".BroadcastTest#registered";
        phone.list(test);
        phone.answer(test, passed(test, report(2, "registered_samples=1000000,2000000,6000000")) + END);

        Series series = LatencyRun.on(LAB, phone, folder).series(0).get("android.BroadcastTest.registered");
        LatencyRun.on(LAB, phone, folder, "--iterations", 7, "--timeout", 0.5).series(0);

        assertThat(samples(series)).containsExactly(1, 2, 6);
        assertThat(series.value()).hasValue(2);
        assertThat(series.metric().unit()).isEqualTo("ms");
        assertThat(phone.phone().read("state/installed").lines()).containsExactly(Harness.TARGET, Harness.TESTS);
        assertThat(phone.calls("am instrument").get(3)).contains("-e iterations 7", "-e timeoutMillis 500");
    }

    private LatencyRun run(Object... options) throws IOException {
        return LatencyRun.on(
                LAB,
                phone,
                folder,
                Stream.concat(Stream.of("--install", app, "--install", tests), Stream.of(options))
                        .toArray());
    }

    private static String perftest(String test, int median) {
        String key = test.split("#")[1].replace("=", "").replace(",", "");
        String name = key.contains("[") ? key.substring(0, key.indexOf('[')) : key;
        return passed(test, report(-1, name + "_median=" + median, name + "_mean=" + (median + 1), name + "_stddev=3"));
    }

    private static String logged(String key, int median, String values) {
        return key + " Summary: median=" + median
                + "ns, mean=1400.0ns, min=1ns, max=2ns, sigma=3.0, iteration=3, values=[" + values + "]\n";
    }

    private void androidx(String test, int nanos) throws IOException {
        String json = """
                {"context": {"build": {"model": "as androidx calls it"}}, "benchmarks": [{"name": "%s", "className": "%s",
                 "metrics": {"timeNs": {"runs": %s}, "allocationCount": {"runs": [4, 4, 4, 4, 4, 4, 4, 4]}}}]}
                """.formatted(
                        test.split("#")[1],
                        test.split("#")[0],
                        IntStream.range(nanos, nanos + 12).boxed().toList());
        phone.script(
                test,
                "{ " + print(json) + "} >\"$OUT/org.shop-benchmarkData.json\"\n"
                        + print(passed(test, report(2, "time_nanos_min=" + nanos, "time_nanos_median=" + (nanos + 5)))
                                + END));
    }
}
