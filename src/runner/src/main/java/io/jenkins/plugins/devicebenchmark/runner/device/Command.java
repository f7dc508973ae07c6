package io.jenkins.plugins.devicebenchmark.runner.device;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A program to run on a device. Arguments reach it exactly as given: the device does the quoting.
 *
 * @param silence how long it may write nothing
 * @param total how long it may run
 */
public record Command(List<String> arguments, Map<String, String> environment, Duration silence, Duration total) {
    public Command {
        arguments = List.copyOf(arguments);
        environment = Map.copyOf(environment);
    }

    public static Command of(Duration limit, String... arguments) {
        return new Command(List.of(arguments), Map.of(), limit, limit);
    }
}
