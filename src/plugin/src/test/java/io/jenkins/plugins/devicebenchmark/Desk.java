package io.jenkins.plugins.devicebenchmark;

import io.jenkins.plugins.devicebenchmark.agent.RunnerCall;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A shell in which {@code devbench} is the plugin's runner. The runner's jar and its lab folder lie in {@code home}. */
public record Desk(Path home, Map<String, String> variables) {
    public Path lab() {
        return home.resolve("lab");
    }

    /** Returns what the line printed, with its exit status on the last line. */
    public String run(Path folder, String line) throws IOException {
        Path jar = home.resolve("runner.jar");
        try (InputStream runner = RunnerCall.class.getResourceAsStream("runner.jar")) {
            Files.write(jar, runner.readAllBytes());
        }
        String devbench = "devbench() { \"$JAVA\" -jar \"$JAR\" \"$@\"; }\n";
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", devbench + line + "\necho \"exit $?\"")
                .directory(folder.toFile())
                .redirectErrorStream(true);
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        shell.environment()
                .putAll(Map.of("JAVA", java.toString(), "JAR", jar.toString(), "DEVBENCH_HOME", lab().toString()));
        shell.environment().putAll(variables);
        return new String(shell.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    }
}
