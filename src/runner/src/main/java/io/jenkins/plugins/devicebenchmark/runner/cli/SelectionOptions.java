package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.lab.Acquisition;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.lab.selection.Wanted;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which devices to take, and how to prepare them. */
final class SelectionOptions {
    private static final int DEFAULT_WAIT_SECONDS = 3600;

    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description =
                    "'local' for this machine, a serial or HOST:PORT; with commas, any of several. Default: $ANDROID_SERIAL, or any matching ADB device.")
    private Optional<String> device = Optional.empty();

    @Option(names = "--model", paramLabel = "NAME", description = "Only this model, such as 'Pixel 9' or 'Pixel*'.")
    private Optional<String> model = Optional.empty();

    @Option(names = "--abi", paramLabel = "ABI", description = "Only this ABI, such as arm64-v8a.")
    private Optional<String> abi = Optional.empty();

    @Option(names = "--api", paramLabel = "LEVEL", description = "Only this Android API level.")
    private Optional<Integer> api = Optional.empty();

    @Option(names = "--label", paramLabel = "LABEL", description = "Only a device with this label. Repeatable.")
    private List<String> labels = new ArrayList<>();

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long to wait for a device that others hold. Default: 3600.")
    private Optional<Integer> waitSeconds = Optional.empty();

    @Mixin
    private SetupOptions setup = new SetupOptions();

    @Mixin
    private AdbOptions adb = new AdbOptions();

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    Optional<String> device() {
        return device.map(String::strip);
    }

    LabHome home() {
        return home.home();
    }

    List<Path> takeApks() {
        return setup.takeApks();
    }

    Optional<Duration> waitLimit() {
        return waitSeconds.map(
                seconds -> Duration.ofSeconds(Arguments.inRange("--wait", seconds, 0, Integer.MAX_VALUE)));
    }

    Acquisition acquisition(int count, Progress progress) {
        List<String> serials = Stream.of(device.orElse(System.getenv().getOrDefault("ANDROID_SERIAL", ""))
                        .split(","))
                .map(String::strip)
                .filter(serial -> !serial.isEmpty())
                .distinct()
                .toList();
        if (device.isPresent() && serials.isEmpty()) {
            throw new InputException(
                    "--device is empty. Give 'local', a serial or HOST:PORT, or leave it out to take any device.");
        }
        if (!serials.isEmpty() && serials.size() < count) {
            throw new InputException("--count is " + count + ", but "
                    + (device.isPresent() ? "--device" : "ANDROID_SERIAL") + " names only " + serials
                    + ". Name more, with commas between them, or choose by --model or --label.");
        }
        Wanted wanted = new Wanted(
                serials,
                model,
                abi,
                api.map(OptionalInt::of).orElse(OptionalInt.empty()),
                labels,
                Arguments.inRange("--count", count, 1, Integer.MAX_VALUE),
                waitLimit().orElse(Duration.ofSeconds(DEFAULT_WAIT_SECONDS)));
        return new Acquisition(home.home(), adb.access(), wanted, setup.setup(), setup.payload(), progress);
    }
}
