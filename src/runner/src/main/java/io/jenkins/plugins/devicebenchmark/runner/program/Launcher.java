package io.jenkins.plugins.devicebenchmark.runner.program;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.Command;
import io.jenkins.plugins.devicebenchmark.runner.device.Completion;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Calls a {@code devbench-gl} that is on a device, and tells complete output from anything else. */
record Launcher(Device device, String executable, List<String> options, Map<String, String> environment) {
    private static final String LOOK_IN_THE_LOG = " Look in the device's log (logcat or dmesg) for a crash or a hang.";

    Launcher {
        options = List.copyOf(options);
        environment = Map.copyOf(environment);
    }

    Launcher withOptions(String... more) {
        return new Launcher(
                device,
                executable,
                Stream.concat(options.stream(), Stream.of(more)).toList(),
                environment);
    }

    /** Adds variables; those that are set already stay as they are. */
    Launcher withDefaults(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(environment);
        return new Launcher(device, executable, options, all);
    }

    /** As {@link GlTool#run}. Records of the types {@code end} and {@code error} are not handed over. */
    Optional<String> run(Command command, Consumer<JsonNode> records) throws LabFault, InterruptedException {
        List<String> given = command.arguments();
        List<String> arguments = new ArrayList<>(List.of(executable, given.get(0), "--watch-stdin"));
        arguments.addAll(options);
        arguments.addAll(given.subList(1, given.size()));
        Map<String, String> variables = new HashMap<>(environment);
        variables.putAll(command.environment());
        Output output = new Output(records);
        Completion completion =
                device.run(new Command(arguments, variables, command.silence(), command.total()), output);
        if (completion.succeeded() && output.ended && output.trouble.isEmpty()) {
            return Optional.empty();
        }
        String tail = completion.errorTail().strip();
        return Optional.of(output.trouble.orElseGet(() -> PackagedProgram.NAME + " " + ending(completion, command))
                + (tail.isEmpty() ? "" : "\nIts last output:\n" + tail));
    }

    private static String ending(Completion completion, Command command) {
        return switch (completion.ending()) {
            case SILENT_TOO_LONG ->
                "was stopped after " + command.silence().toSeconds() + " s of silence." + LOOK_IN_THE_LOG;
            case RAN_TOO_LONG ->
                "was stopped at its limit of " + command.total().toSeconds() + " s." + LOOK_IN_THE_LOG;
            case EXITED ->
                NativeExit.inWords(completion.exitStatus()) + " before its output was complete." + LOOK_IN_THE_LOG;
        };
    }

    private static final class Output implements Consumer<String> {
        private final Consumer<JsonNode> records;
        private volatile boolean ended;
        private volatile Optional<String> trouble = Optional.empty();

        Output(Consumer<JsonNode> records) {
            this.records = records;
        }

        @Override
        public void accept(String line) {
            // A preloaded library can print here before the program has claimed its standard output.
            if (!line.startsWith("{") || trouble.isPresent()) {
                return;
            }
            try {
                JsonNode record = JsonNode.parse(line, "A line from " + PackagedProgram.NAME);
                String type = record.get("type").text();
                ended = "end".equals(type);
                if ("error".equals(type)) {
                    trouble = Optional.of(record.get("message").text());
                } else if (!ended) {
                    records.accept(record);
                }
            } catch (InputException e) {
                trouble = Optional.of("The output of " + PackagedProgram.NAME + " is damaged: " + e.getMessage());
            }
        }
    }
}
