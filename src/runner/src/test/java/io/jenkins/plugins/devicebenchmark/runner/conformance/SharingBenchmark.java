package io.jenkins.plugins.devicebenchmark.runner.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Times whole runs of sleeping cases on one device and on four. Run by {@code benchmarks/lab}. */
class SharingBenchmark {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final int CASES = 1500;
    private static final double TARGET = 3.6;

    @Test
    void shouldBeNearlyFourTimesAsFastOnFourDevices(@TempDir Path folder) throws Exception {
        Suite suite = new Suite(folder);
        // Families differ in cost, as real ones do, so equal shares would not finish together.
        suite.list(IntStream.range(0, CASES)
                .mapToObj(n -> (1000 + n) + ".sleep_" + (20 + 40 * (n / 150 % 5)))
                .toArray(String[]::new));
        List<Phone> phones = new ArrayList<>();
        while (phones.size() < 4) {
            phones.add(LAB.plugIn("Pixel 9"));
        }

        double four = seconds(suite, phones);
        double one = seconds(suite, phones.subList(0, 1));

        System.out.printf(
                Locale.ROOT,
                "lab: %d cases: one device %.1f s, four %.1f s, %.2f times as fast (target: %.1f)%n",
                CASES,
                one,
                four,
                one / four,
                TARGET);
        assertThat(one / four).isGreaterThanOrEqualTo(TARGET);
    }

    private static double seconds(Suite suite, List<Phone> phones) throws IOException, InterruptedException {
        List<Object> line = suite.line("--no-gl");
        line.addAll(Suite.on(LAB, phones));
        long start = System.nanoTime();
        try (Runner runner = Runner.startPackaged(suite.file("."), line)) {
            assertThat(runner.process().waitFor()).as(runner.output()).isZero();
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
