package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Option;

/** How devices behind ADB are reached. */
final class AdbOptions {
    private static final int DEFAULT_PORT = 5037;

    @Option(
            names = "--adb",
            paramLabel = "PATH",
            description =
                    "The adb that starts a server if none runs. Default: that of $ANDROID_HOME, or the one on the PATH.")
    private Optional<Path> adb = Optional.empty();

    @Option(
            names = "--adb-port",
            paramLabel = "N",
            description = "The adb server's port. Default: $ANDROID_ADB_SERVER_PORT, or 5037.")
    private Optional<Integer> port = Optional.empty();

    @Option(
            names = "--device-timeout",
            paramLabel = "SECONDS",
            description = "How long a device may take to answer before it counts as lost. Default: 15.")
    private int answerSeconds = 15;

    @Option(
            names = "--recovery-timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for a boot, and for each step of a recovery. Default: 180.")
    private int recoverySeconds = 180;

    Access access() {
        return new Access(
                Arguments.inRange("--adb-port", port.orElseGet(AdbOptions::inheritedPort), 1, 65_535),
                adb,
                Duration.ofSeconds(Arguments.inRange("--device-timeout", answerSeconds, 1, 3600)),
                Duration.ofSeconds(Arguments.inRange("--recovery-timeout", recoverySeconds, 0, 86_400)));
    }

    private static int inheritedPort() {
        String text =
                System.getenv().getOrDefault("ANDROID_ADB_SERVER_PORT", "").strip();
        if (text.isEmpty()) {
            return DEFAULT_PORT;
        }
        if (!text.matches("\\d{1,5}")) {
            throw new InputException(
                    "ANDROID_ADB_SERVER_PORT is '" + text + "', which is no port. Correct or unset it.");
        }
        return Integer.parseInt(text);
    }
}
