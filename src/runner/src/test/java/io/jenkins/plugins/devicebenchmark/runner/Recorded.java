package io.jenkins.plugins.devicebenchmark.runner;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import java.nio.file.Path;

/** The files that the command line once wrote for {@code LabRecorder}. They never change, so a test only reads them. */
public final class Recorded {
    /** The phone's name on USB. */
    public static final String SERIAL = "1A2B3C4D";

    private Recorded() {}

    public static Path file(String name) {
        return Path.of("src/test/resources/recorded-1", name);
    }

    public static JsonElement json(String name) {
        return JsonParser.parseString(TextFiles.read(file(name)));
    }
}
