package io.jenkins.plugins.devicebenchmark.runner.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Caps;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.PixelHeat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Caps on a phone behind a real adb. The model's clock moves only with work and looks, so no result depends on timing. */
@Tag("slow")
class HeatTest {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final String CEILING = Phone.CPU + "max_freq";

    @TempDir
    Path folder;

    private Agent agent;
    private Phone phone;

    @BeforeEach
    void setUp() throws Exception {
        agent = new Agent(LAB, folder);
        phone = LAB.plugIn("Pixel 9");
    }

    private PixelHeat model(double room, double skin) throws Exception {
        PixelHeat heat = new PixelHeat(LAB, phone);
        heat.start(room, skin, 0, 1);
        return heat;
    }

    private Cli build(PixelHeat heat, double seconds, String out, Object... options) {
        List<Object> line = new ArrayList<>(List.of("run", "command", "--out", folder.resolve(out), "--warmup", 0));
        line.addAll(heat.options(seconds));
        line.addAll(List.of("--lab-home", agent.home.folder(), "--adb-port", LAB.port(), "--cool-down", 60));
        // A look in mid-launch would move the model's clock, and real memory is no part of the model.
        line.addAll(List.of("--device-timeout", 120, "--exclude", "*.memory"));
        line.addAll(List.of(options));
        return Cli.run(line.toArray());
    }

    private List<Run> runs(String out) {
        return ResultsJson.read(folder.resolve(out + "/results.json")).series().stream()
                .filter(series -> "work".equals(series.key().name()))
                .findAny()
                .orElseThrow()
                .runs();
    }

    @Test
    void shouldModelACapThatComesBeforeTheStatusAndOutlastsIt() throws Exception {
        PixelHeat heat = model(27, 36);

        heat.ask("work", 45);
        assertThat(heat.bigCoreMegahertz()).isEqualTo(1396);
        assertThat(heat.ask("dumpsys")).contains("Thermal Status: 0");

        heat.ask("work", 300);
        assertThat(heat.ask("dumpsys")).contains("Thermal Status: 1");

        heat.ask("rest", 35);
        assertThat(heat.bigCoreMegahertz()).isEqualTo(1396);
        assertThat(heat.ask("dumpsys")).contains("Thermal Status: 0");

        heat.ask("rest", 120);
        assertThat(heat.bigCoreMegahertz()).isEqualTo(3105);
    }

    @Test
    void shouldKeepOnlyRunsAtTopSpeedOfWorkThatOverheatsAWarmPhone() throws Exception {
        PixelHeat heat = model(22, 38);

        Cli approved = build(heat, 95, "approved", "--runs", 3);

        assertThat(approved.err()).contains("is capped (cpu0 at", "Discarding the run", "was capped (");
        assertThat(runs("approved")).hasSize(3).allSatisfy(run -> {
            assertThat(run.samples().stream()).allMatch(millis -> millis < 9700);
            assertThat(run.facts()).containsEntry(Caps.FACT, "none");
            assertThat(Double.parseDouble(run.facts().get("temperature.before")))
                    .isLessThanOrEqualTo(31);
        });
    }

    @Test
    void shouldPassUnchangedWorkAndFailSlowerWorkOnAPhoneThatIsFoundCapped() throws Exception {
        PixelHeat heat = model(22, 22);
        assertThat(build(heat, 40, "approved", "--runs", 3).status()).isZero();

        for (int seconds : List.of(40, 44)) {
            heat.start(22, 38, 0, seconds);
            Cli cli = build(heat, seconds, "took " + seconds, "--reference", folder.resolve("approved"));

            assertThat(cli.status()).as(cli.out()).isEqualTo(seconds == 40 ? 0 : 1);
        }
    }

    @Test
    void shouldRestBetweenTheHalvesOfPairsThatOverheatThePhone() throws Exception {
        Cli cli = build(model(22, 34), 99, "paired", "--control-command", "work 90");

        assertThat(cli.err()).contains("Discarding the run");
        assertThat(cli.out()).containsPattern("Against the control: (8|9|10|11)\\.\\d% slower");
        assertThat(cli.status()).as(cli.out()).isEqualTo(1);
    }

    @Test
    void shouldSuspectTheChangeWhenEveryAttemptOverheatsThePhone() throws Exception {
        PixelHeat heat = model(1, 34);
        phone.addCommand("work", "heat start 1 37 0 1");

        Cli cli = build(heat, 1, "overheated");

        assertThat(cli.err()).contains("All 4 attempts", "the change may be the cause", "--ignore-thermal");
        assertThat(cli.status()).isEqualTo(3);
    }

    @Test
    void shouldCoolBeforeLockingTheClocksAndNotTakeTheLockForACap() throws Exception {
        PixelHeat heat = model(30, 36.9);

        Cli cli = build(heat, 5, "locked", "--lock-clocks");

        assertThat(cli.err())
                .containsSubsequence("is warm at", "Locked the clocks")
                .doesNotContain("capped");
        assertThat(cli.status()).as(cli.err()).isZero();
        assertThat(heat.bigCoreMegahertz()).isEqualTo(3105);
    }

    @Test
    void shouldMeasureUnderAStandingCapAndWaitForItOnlyOnce() throws Exception {
        phone.showClocks();
        phone.write(CEILING, "1200000\n");

        assertThat(agent.acquire("a", "--cool-down", 1).err()).contains("stays capped (cpu0 at 67%)");
        agent.release("a");
        try (Bench bench = agent.open(agent.access(15, 60), phone.serial())) {
            assertThat(measure(bench, () -> {}).facts()).containsEntry(Caps.FACT, "cpu0 at 67%");
        }
        assertThat(agent.said).noneMatch(line -> line.contains("capped"));

        phone.write(CEILING, "1800000\n");
        agent.acquire("a");
        agent.release("a");
        phone.write(CEILING, "1200000\n");
        assertThat(agent.acquire("a", "--cool-down", 1).err()).contains("stays capped");
    }

    @Test
    void shouldSeeACapThatIsOverByTheEndAndAcceptOneThatTheWorkloadAlwaysBrings() throws Exception {
        phone.showClocks();
        // An emulator needs no thermal service, so the watch asks nothing but the ceilings.
        phone.setProperty("ro.boot.qemu", "1");
        phone.write("state/dumpsys-thermalservice", "");
        // Only the watch reads the ceiling meanwhile, and a pipe's writer waits for its reader.
        String capUntilSeen = """
                mkfifo -m 666 "$1.pipe" && cp "$1" "$1.free" && ln -f "$1.pipe" "$1.next" && mv "$1.next" "$1" &&
                { mv "$1.free" "$1"; echo 1200000; } >"$1.pipe"; rm "$1.pipe"
                """;
        AtomicInteger launches = new AtomicInteger();
        try (Bench bench = agent.open(agent.access(5, 60), phone.serial())) {
            Runnable camera = () -> assertDoesNotThrow(() -> {
                launches.incrementAndGet();
                Shell.run(
                        bench.device(),
                        capUntilSeen,
                        phone.root().resolve(CEILING).toString());
            });

            Run first = measure(bench, camera);
            assertThat(first.facts().get("repeatedBecause")).isEqualTo("was capped (cpu0 at 67%) at 28.1 C");
            assertThat(first.facts().get(Caps.FACT)).startsWith("cpu0 at ");
            assertThat(measure(bench, camera).facts()).doesNotContainKey("repeatedBecause");
        }
        assertThat(launches).hasValue(3);
    }

    private static Run measure(Bench bench, Runnable launch) throws Exception {
        return bench.measure(() -> {
                    launch.run();
                    return List.of(Counting.series(1));
                })
                .get(0)
                .runs()
                .get(0);
    }

    @Test
    void shouldHaveTheDoctorReportACapAndAWarmPhone() throws Exception {
        model(37.5, 37.5);

        Cli doctor = agent.run("doctor", "--device", phone.serial(), "--cool-down", 0);

        assertThat(doctor.out())
                .containsPattern("warning +Frequency caps +The device's clocks are limited: cpu0 at 87%")
                .containsPattern("warning +Temperature +It is at 37.5 C, and runs wait for 34.0 C")
                .contains("Cool it", "did not cool down");
        assertThat(doctor.status()).isEqualTo(3);
        assertThat(agent.run("devices").out()).contains("capped, 37.5 C");
    }
}
