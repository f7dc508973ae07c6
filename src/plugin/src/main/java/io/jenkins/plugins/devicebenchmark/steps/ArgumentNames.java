package io.jenkins.plugins.devicebenchmark.steps;

import hudson.AbortException;
import io.jenkins.plugins.devicebenchmark.agent.RunnerCall;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.steps.Step;

/** Puts the runner's complaints, which name command-line flags, in terms of a step's arguments. */
public final class ArgumentNames {
    private static final Map<String, String> IRREGULAR = Map.of(
            "--device",
            "serial",
            "--label",
            "labels",
            "--wait",
            "waitTimeout",
            "--argument",
            "arguments",
            "--flag",
            "flags",
            "--backend-env",
            "env");
    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--[a-z]+(?:-[a-z]+)*");
    private static final String PREFIX = "devbench: ";

    private ArgumentNames() {}

    /** The argument that stands for a flag, if the step has one. */
    static Optional<String> of(Step step, String flag) {
        String name = IRREGULAR.getOrDefault(
                flag,
                Pattern.compile("-([a-z])")
                        .matcher(flag.substring(2))
                        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT)));
        return Optional.of(name)
                .filter(known -> DescribableModel.of(step.getClass()).getParameter(known) != null);
    }

    /** The error of a step whose runner refused its input. */
    public static AbortException refusal(Step step, RunnerCall call) throws IOException, InterruptedException {
        String function = step.getDescriptor().getFunctionName();
        String complaint = call.firstOutput()
                .lines()
                .dropWhile(line -> !line.startsWith(PREFIX))
                .takeWhile(line -> !line.startsWith("See 'devbench"))
                .collect(Collectors.joining("\n"));
        if (complaint.isEmpty()) {
            return new AbortException(function + " cannot use its arguments, for the reason above.");
        }
        return new AbortException(
                function + " cannot use its arguments: " + inWordsOf(step, complaint.substring(PREFIX.length())));
    }

    /** A line of the runner's log. The remedy for a lab fault names arguments of this step, or of the one that took the device. */
    public static String forLog(Step step, String line) {
        return line.matches("(devbench: l|L)ab fault: .*")
                ? inWordsOf(new WithBenchmarkDeviceStep(), inWordsOf(step, line))
                : line;
    }

    private static String inWordsOf(Step step, String text) {
        return FLAG.matcher(text).replaceAll(flag -> of(step, flag.group()).orElse(flag.group()));
    }
}
