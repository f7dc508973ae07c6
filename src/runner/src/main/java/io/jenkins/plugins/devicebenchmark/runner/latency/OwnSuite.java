package io.jenkins.plugins.devicebenchmark.runner.latency;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.runner.device.Apps;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The user's instrumentation.
 *
 * @param runner needed if there are no APKs, or several runners in them
 */
public record OwnSuite(List<Path> apks, Optional<String> runner, Map<String, String> arguments, Duration limitOfOneTest)
        implements Suite {
    public static final Duration STANDARD_LIMIT = Duration.ofMinutes(30);

    private static final Set<String> OURS = Set.of("class", "log", AmInstrument.OUTPUT_FOLDER);

    public OwnSuite {
        apks = List.copyOf(apks);
        arguments = Map.copyOf(arguments);
    }

    /** Reads {@code KEY=VALUE} texts. */
    public static Map<String, String> parseArguments(List<String> texts) {
        Map<String, String> arguments = new HashMap<>();
        for (String text : texts) {
            String[] parts = text.split("=", 2);
            if (parts.length < 2 || !parts[0].matches("\\w[\\w.:-]*")) {
                throw new InputException("--argument '" + text
                        + "' cannot be used. Write KEY=VALUE, such as androidx.benchmark.suppressErrors=EMULATOR.");
            }
            if (OURS.contains(parts[0])) {
                throw new InputException("--argument cannot set '" + parts[0]
                        + "', which devbench sets itself. Leave it out, and choose tests with --classes.");
            }
            if (arguments.put(parts[0], parts[1]) != null) {
                throw new InputException(
                        "--argument sets '" + parts[0] + "' twice. Give one value, with commas for a list.");
            }
        }
        return arguments;
    }

    @Override
    public Optional<String> install(Device device, Progress progress) throws LabFault, InterruptedException {
        Apps.requireAndroid(device, apks.isEmpty() ? "--runner" : "--install");
        Apps.install(device, apks, progress);
        return runner;
    }

    /** androidx's own arguments choose no tests, but for the one that does. */
    @Override
    public boolean mayFilter() {
        return arguments.keySet().stream()
                .anyMatch(key -> !key.startsWith("androidx.benchmark.") || key.endsWith(".enabledRules"));
    }

    @Override
    public String identity() {
        // Relative to the workspace, which is elsewhere on each agent.
        Path here = Path.of("").toAbsolutePath();
        return apks.stream()
                        .map(apk -> apk.startsWith(here) ? here.relativize(apk) : apk)
                        .toList()
                + runner.orElse("")
                + new TreeMap<>(arguments);
    }

    @Override
    public Duration typicalTest() {
        return Duration.ofSeconds(30);
    }

    /** The package tells which thresholds are this suite's, so that a test that has vanished from it is missed. */
    @Override
    public SeriesKey key(String profile, String testPackage, String name) {
        return new SeriesKey(profile, "latency." + name, Map.of("package", testPackage));
    }
}
