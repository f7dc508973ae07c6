package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import java.nio.file.Path;

/** The sample files of other tools, which we wrote in their formats. */
public final class Fixtures {
    private Fixtures() {}

    public static Path path(String name) {
        return Path.of("src/test/resources/import", name);
    }

    public static String text(String name) {
        return TextFiles.read(path(name));
    }
}
