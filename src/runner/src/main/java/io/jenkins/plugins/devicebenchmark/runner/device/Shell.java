package io.jenkins.plugins.devicebenchmark.runner.device;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs our own short scripts on a device. Users' text goes in as arguments, never as part of a script. */
public final class Shell {
    private static final Duration LIMIT = Duration.ofSeconds(60);

    private Shell() {}

    /** One word for a POSIX shell, whatever the text holds. */
    public static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    public static Answer run(Device device, String script, String... arguments) throws LabFault, InterruptedException {
        return run(device, LIMIT, script, arguments);
    }

    /** @throws DeviceLost if the script hangs: ours do that only on a device that is in trouble */
    public static Answer run(Device device, Duration limit, String script, String... arguments)
            throws LabFault, InterruptedException {
        List<String> words = new ArrayList<>(List.of("sh", "-c", script, "sh"));
        words.addAll(List.of(arguments));
        List<String> lines = new ArrayList<>();
        Completion completion = device.run(new Command(words, Map.of(), limit, limit), lines::add);
        if (completion.ending() != Completion.Ending.EXITED) {
            throw new DeviceLost(device.serial() + " hung for " + limit.toSeconds() + " s in a system command.");
        }
        return new Answer(completion.succeeded(), lines, completion.errorTail().strip());
    }

    /** What a script printed. */
    public record Answer(boolean succeeded, List<String> lines, String errors) {
        public Answer {
            lines = List.copyOf(lines);
        }

        /** The lines between {@code ## NAME} and the next such heading. */
        public List<String> section(String name) {
            return lines.stream()
                    .dropWhile(line -> !line.equals("## " + name))
                    .skip(1)
                    .takeWhile(line -> !line.startsWith("## "))
                    .toList();
        }

        /** The first line of a section that is not blank. */
        public Optional<String> first(String name) {
            return section(name).stream()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .findFirst();
        }

        /** Everything that it printed, for a message. */
        public String text() {
            return (String.join(" ", lines) + " " + errors).strip();
        }
    }
}
