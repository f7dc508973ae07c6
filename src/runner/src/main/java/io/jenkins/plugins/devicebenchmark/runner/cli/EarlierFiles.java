package io.jenkins.plugins.devicebenchmark.runner.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** What an earlier run left in a folder, set aside so that it is never read as this run's. */
final class EarlierFiles {
    static final String ENDING = ".previous";

    private final List<Path> setAside = new ArrayList<>();

    /** Renames those of the files that exist. */
    EarlierFiles(List<Path> files) throws IOException {
        for (Path file : files) {
            if (Files.exists(file)) {
                Files.move(file, Path.of(file + ENDING), StandardCopyOption.ATOMIC_MOVE);
                setAside.add(file);
            }
        }
    }

    void restore() throws IOException {
        for (Path file : setAside) {
            Files.move(Path.of(file + ENDING), file, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
