package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A report that goes where an option says. */
final class OutputFile {
    private final Path file;

    /** @throws InputException if it is a folder, so that no work is done in vain */
    OutputFile(String option, Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder. Give " + option + " the name of a file.");
        }
        this.file = file;
    }

    /** A link, a pipe or a device such as {@code /dev/null} is written to, and never replaced. */
    void write(String text) throws IOException {
        if (Files.isSymbolicLink(file) || Files.exists(file) && !Files.isRegularFile(file)) {
            Files.write(file, text.getBytes(StandardCharsets.UTF_8));
        } else {
            TextFiles.write(file, text);
        }
    }
}
