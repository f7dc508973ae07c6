package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.ProcessMark;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Payload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks of values that several commands take. Each throws an {@link InputException}. */
final class Arguments {
    private Arguments() {}

    static int inRange(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new InputException(option + " must be "
                    + (most == Integer.MAX_VALUE ? "at least " + least : "from " + least + " to " + most) + ", not "
                    + value + ".");
        }
        return value;
    }

    static String serial(String text) {
        if (text.isBlank() || text.contains(",")) {
            throw new InputException("'" + text + "' is not one serial. 'devbench devices' lists them.");
        }
        return text.strip();
    }

    static Map<String, String> environment(String option, List<String> variables) {
        Map<String, String> environment = new LinkedHashMap<>();
        for (String variable : variables) {
            String[] parts = variable.split("=", 2);
            if (parts.length < 2 || !parts[0].matches("[A-Za-z_]\\w*") || parts[0].equals(ProcessMark.VARIABLE)) {
                throw new InputException(
                        option + " '" + variable + "' cannot be used. Write KEY=VALUE, with a KEY of letters, digits"
                                + " and _ other than " + ProcessMark.VARIABLE + ".");
            }
            environment.put(parts[0], parts[1]);
        }
        return environment;
    }

    /** Matrix jobs have "=" in the names of their workspaces, so the last one separates. */
    static Payload.Push push(String option, String text) {
        int at = text.lastIndexOf('=');
        if (at < 1 || at == text.length() - 1) {
            throw new InputException(option + " '" + text
                    + "' cannot be used. Write LOCAL=REMOTE, such as out/scene.bin=/data/local/tmp/scene.bin.");
        }
        Path local = Path.of(text.substring(0, at));
        if (!Files.isDirectory(local)) {
            requireFile(option, local);
        }
        return new Payload.Push(local, text.substring(at + 1));
    }

    static void requireFile(String option, Path file) {
        if (!Files.isRegularFile(file)) {
            throw new InputException(option + ": " + file.toAbsolutePath()
                    + " is not a file. Check the path, and that it has been built.");
        }
    }
}
