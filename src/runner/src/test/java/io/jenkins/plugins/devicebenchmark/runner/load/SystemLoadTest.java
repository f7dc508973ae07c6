package io.jenkins.plugins.devicebenchmark.runner.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Neighbours;
import io.jenkins.plugins.devicebenchmark.runner.workload.Measured;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real workloads on this machine; benchmarks/system-load-accuracy holds the accuracy. */
class SystemLoadTest {
    @RegisterExtension
    final Neighbours neighbours = new Neighbours();

    @TempDir
    private Path folder;

    @Test
    void shouldGiveASampleForEachRoundOfPlayback() throws IOException {
        Measured run = systemLoad("--workload", "playback", "--work", 20, "--rounds", 2, "--min-idle", 0);

        assertThat(run.samples()).hasSize(2);
        assertThat(run.series().metric()).isEqualTo(Metric.SYSTEM_LOAD);
        assertThat(run.series().runs().get(0).facts()).containsKeys("idle", "processors");
        assertThat(run.cli().err())
                .contains(
                        String.format(
                                Locale.ROOT,
                                ": %.1f%%, with rounds from",
                                run.series().value().orElseThrow()),
                        "standard deviation");
    }

    @Test
    @Tag("measures")
    void shouldLoseAllThatWasIdleToACommandThatTakesEveryCore() throws IOException {
        String everyCore = "for i in $(seq $((2 * $(nproc)))); do yes >/dev/null & done; wait";

        Measured run = systemLoad("--command", everyCore, "--rounds", 1, "--min-idle", 0);

        String idle = run.series().runs().get(0).facts().get("idle");
        assertThat(run.value()).isCloseTo(Double.parseDouble(idle.replace("%", "")), within(5.0));
    }

    @Test
    void shouldGiveNoNumberForAMissedPace() throws IOException {
        assertThat(systemLoad("--workload", "duty-cycle", "--share", 90, "--work", 150, "--min-idle", 0)
                        .problem(Problem.Cause.ERROR))
                .contains("missed its pace");
    }

    @Test
    void shouldReportACommandThatEnds() throws IOException {
        assertThat(systemLoad("--command", "echo no such clip >&2; exit 4").problem(Problem.Cause.ERROR))
                .containsSubsequence("exited with status 4", "no such clip");
    }

    @Test
    @Tag("measures")
    void shouldCallABusyDeviceALabFault() throws Exception {
        neighbours.startOnEachCore("while :; do :; done");
        neighbours.startOnEachCore("while :; do :; done");

        assertThat(systemLoad("--command", "sleep 99", "--rounds", 1).problem(Problem.Cause.LAB_FAULT))
                .contains("other programs kept", "--min-idle");
        assertThat(systemLoad("--workload", "duty-cycle", "--work", 600).problem(Problem.Cause.LAB_FAULT))
                .containsSubsequence("other programs kept", "missed its pace");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--rounds 2                         | exactly one of",
                "--workload film                    | must be one of playback, duty-cycle",
                "--workload playback --share 10     | only to --workload duty-cycle",
                "--workload duty-cycle --share 95   | --share must be",
                "--workload playback --rounds 0     | --rounds must be",
                "--workload playback --min-idle 101 | --min-idle must be"
            })
    void shouldRefuseBadOptions(String options, String message) {
        assertThat(Measured.refusal(folder, "system-load " + options)).contains(message);
    }

    private Measured systemLoad(Object... options) throws IOException {
        return Measured.run(
                folder,
                Stream.concat(Stream.of("system-load", "--duration", 0.5), Stream.of(options))
                        .toArray());
    }
}
