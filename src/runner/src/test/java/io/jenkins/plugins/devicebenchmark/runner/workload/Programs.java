package io.jenkins.plugins.devicebenchmark.runner.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.runner.Prerequisite;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds C and C++ workloads against the public header. */
public final class Programs {
    public static final Path ROOT = Path.of(System.getProperty("devbench.root"));

    private Programs() {}

    /** Returns the program's path, quoted for a shell. */
    public static String build(Path folder, Path source, String... compiler) throws IOException, InterruptedException {
        Prerequisite.assume(Files.isExecutable(Path.of("/usr/bin", compiler[0])), compiler[0]);
        Path program = folder.resolve("a program");
        List<String> line = new ArrayList<>(List.of(compiler));
        line.addAll(
                List.of("-O2", "-Wall", "-Wextra", "-Werror", "-pthread", "-I" + ROOT.resolve("native-gl/include")));
        line.addAll(List.of(source.toString(), "-o", program.toString()));
        Process process = new ProcessBuilder(line).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return "'" + program + "'";
    }

    public static String knownWorkload(Path folder) throws IOException, InterruptedException {
        return build(folder, ROOT.resolve("benchmarks/known-workload.c"), "gcc");
    }
}
