package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.workload.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Option;

/** The options that Unit Rate and System Load share. */
final class WorkloadOptions {
    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Names the series. Give one to keep the threshold and the trend when a command changes.")
    private String name;

    @Option(
            names = "--work",
            paramLabel = "PERCENT",
            description = "Makes a built-in workload heavier or lighter under the same series, to try the gate out."
                    + " Default: 100.")
    private Integer work;

    Workload builtIn(String option, String choice, List<String> choices) {
        return named(Workload.builtIn(option, choice, choices, Objects.requireNonNullElse(work, 100)));
    }

    Workload own(Workload workload) {
        if (work != null && work != 100) {
            throw new InputException("--work applies only to what is built in. Change your own workload instead.");
        }
        return named(workload);
    }

    /** @param values those of the options, null where not given */
    static void requireOne(String options, String... values) {
        if (Arrays.stream(values).filter(Objects::nonNull).count() != 1) {
            throw new InputException("Say what to measure with exactly one of " + options + ".");
        }
    }

    private Workload named(Workload workload) {
        return name == null ? workload : workload.named(name);
    }
}
