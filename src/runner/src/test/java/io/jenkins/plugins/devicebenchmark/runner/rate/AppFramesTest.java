package io.jenkins.plugins.devicebenchmark.runner.rate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.workload.Measured;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Counts the frames of a stand-in app over a real adb. Its dumpsys shows the last 120 frames, as Android's does. */
class AppFramesTest {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final String DUMP = "state/dumpsys-gfxinfo";

    private final ScheduledExecutorService app = Executors.newSingleThreadScheduledExecutor();

    @TempDir
    private Path folder;

    private Phone phone;

    @BeforeEach
    void plugIn() throws Exception {
        phone = LAB.plugIn("Pixel 9");
        phone.write(DUMP, "No process found for: org.example\n");
        phone.write("state/swipes", "");
    }

    @AfterEach
    void stopApp() throws InterruptedException {
        app.shutdown();
        assertThat(app.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void shouldLoseNoFrameOfARunThatOutlastsTheBufferAndKeepDriving() throws IOException {
        draw(50);

        Measured run = count("--duration", 3, "--drive", "echo swipe >>\"$DEVBENCH_SYSROOT/state/swipes\"");

        assertThat(Arrays.copyOfRange(run.samples(), 1, 25)).containsOnly(5);
        assertThat(run.value()).isCloseTo(50, within(5.0));
        assertThat(phone.read("state/swipes").lines()).hasSizeGreaterThan(3);
    }

    @Test
    void shouldGiveNoNumberWhenFramesWereLost() throws IOException {
        draw(2000);

        assertThat(count("--duration", 60).problem(Problem.Cause.ERROR)).contains("could not be counted");
    }

    @Test
    void shouldReportACrashOfTheApp() throws IOException {
        phone.write(DUMP, dump(50));
        String crash = "sleep 0.5; echo No process found >\"$DEVBENCH_SYSROOT/" + DUMP + "\"";

        assertThat(count("--duration", 60, "--drive", crash).problem(Problem.Cause.ERROR))
                .containsSubsequence("org.example crashed", "No process found");
    }

    @Test
    void shouldReportADriveCommandThatFails() throws IOException {
        assertThat(count("--duration", 60, "--drive", "echo no display >&2; false")
                        .problem(Problem.Cause.ERROR))
                .containsSubsequence("drives the app exited with status 1", "no display");
    }

    @Test
    void shouldNotScoreAnAppThatIsIdleOrAbsent() throws IOException {
        assertThat(count("--duration", 0.1).problem(Problem.Cause.ERROR)).contains("is not running");
        phone.write(DUMP, dump(50));
        assertThat(count("--duration", 0.1).problem(Problem.Cause.ERROR)).contains("drew no frame", "--drive");
    }

    private Measured count(Object... options) throws IOException {
        Stream<Object> fixed = Stream.of(
                "unit-rate",
                "--app",
                "org.example",
                "--device",
                phone.serial(),
                "--adb-port",
                LAB.port(),
                "--gl-binary",
                LAB.glBinary());
        return Measured.run(folder, Stream.concat(fixed, Stream.of(options)).toArray());
    }

    private void draw(int framesPerSecond) {
        Runnable update = () -> {
            try {
                phone.write(DUMP, dump(framesPerSecond));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        app.scheduleWithFixedDelay(update, 0, 20, TimeUnit.MILLISECONDS);
    }

    /** On Linux, System.nanoTime() is the monotonic clock that Android stamps frames with. */
    private static String dump(int framesPerSecond) {
        long period = 1_000_000_000L / framesPerSecond;
        long newest = System.nanoTime() / period - 1;
        return LongStream.rangeClosed(newest - 119, newest)
                .mapToObj(frame -> "0," + frame + "," + frame * period + "," + (frame * period + period / 2) + ",\n")
                .collect(Collectors.joining(
                        "",
                        "** Graphics info for pid 42 [org.example] **\n\n---PROFILEDATA---\n"
                                + "Flags,FrameTimelineVsyncId,IntendedVsync,FrameCompleted,\n",
                        "---PROFILEDATA---\n"));
    }
}
