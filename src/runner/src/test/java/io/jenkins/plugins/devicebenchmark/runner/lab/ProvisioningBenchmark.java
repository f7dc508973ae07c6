package io.jenkins.plugins.devicebenchmark.runner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Runner;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Times {@code devices acquire}, JVM start included, on a bare and on a provisioned device. Run by {@code benchmarks/lab}. */
class ProvisioningBenchmark {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final int REPEATS = 7;
    private static final double TARGET_SECONDS = 2;

    @TempDir
    Path folder;

    @Test
    void shouldProvisionAProvisionedDeviceInUnderTwoSeconds() throws Exception {
        Agent agent = new Agent(LAB, folder);
        Phone phone = LAB.plugIn("Pixel 9");
        phone.showClocks();
        Path assets = Files.createDirectory(folder.resolve("assets"));
        for (int file = 0; file < 20; file++) {
            Files.write(assets.resolve("asset" + file), noise(file, ""));
        }
        List<Object> line = agent.line(
                "devices acquire",
                "--model",
                "Pixel 9",
                "--owner",
                "a",
                "--lease",
                agent.leaseFile("a"),
                "--lock-clocks",
                "--push",
                assets + "=assets");
        for (int app = 0; app < 2; app++) {
            line.addAll(List.of(
                    "--install", Files.write(folder.resolve(app + ".apk"), noise(app, "package app" + app + "\n"))));
        }
        double[] seconds = new double[REPEATS + 2];
        for (int repeat = 0; repeat < seconds.length; repeat++) {
            if (repeat > REPEATS) {
                Files.write(assets.resolve("asset0"), noise(0, ""));
            }
            long start = System.nanoTime();
            try (Runner runner = Runner.startPackaged(folder, line)) {
                assertThat(runner.exitStatus()).as(runner.output()).isZero();
                seconds[repeat] = (System.nanoTime() - start) / 1e9;
                assertThat(runner.output())
                        .contains("Locked the clocks", "llvmpipe", repeat == 0 ? "Installing" : "installed already");
            }
            agent.release("a");
        }
        Arrays.sort(seconds, 1, REPEATS + 1);
        double median = seconds[1 + REPEATS / 2];
        System.out.printf(
                Locale.ROOT,
                "lab: bare device %.2f s; provisioned device %.2f s (median of %d, %.2f to %.2f); with a file written anew %.2f s%n",
                seconds[0],
                median,
                REPEATS,
                seconds[1],
                seconds[REPEATS],
                seconds[REPEATS + 1]);
        assertThat(median).isLessThan(TARGET_SECONDS);
    }

    private static byte[] noise(int seed, String heading) {
        byte[] bytes = new byte[5_000_000];
        new Random(seed).nextBytes(bytes);
        System.arraycopy(heading.getBytes(StandardCharsets.UTF_8), 0, bytes, 0, heading.length());
        return bytes;
    }
}
