package io.jenkins.plugins.devicebenchmark;

import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** The fixture's phones in a Pipeline. */
public final class Phones {
    private Phones() {}

    /** The arguments of {@code withBenchmarkDevice} that lead to them. They say that they run Android, and need the Linux program. */
    public static String access(AdbLab lab) throws IOException {
        if (!Files.exists(lab.glBinary())) {
            String machine = System.getProperty("os.arch").replace("amd64", "x86_64");
            Path runner = Path.of("target/classes/io/jenkins/plugins/devicebenchmark/agent/runner.jar");
            try (FileSystem jar = FileSystems.newFileSystem(runner)) {
                Files.copy(jar.getPath("native-gl/linux-" + machine + "/devbench-gl"), lab.glBinary());
            }
        }
        return "adb: '" + lab.adb() + "', adbPort: " + lab.port() + ", glBinary: '" + lab.glBinary() + "'";
    }
}
