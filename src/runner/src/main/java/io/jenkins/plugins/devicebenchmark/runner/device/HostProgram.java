package io.jenkins.plugins.devicebenchmark.runner.device;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Starts a program on the agent whose children must outlive the build that happened to start it. */
public final class HostProgram {
    /** Jenkins kills the processes that carry these when a step, a {@code node} block or a build ends. */
    private static final Pattern BUILD_MARKS =
            Pattern.compile("(JENKINS|HUDSON)_.*COOKIE|BUILD_(ID|NUMBER|TAG)|" + ProcessMark.VARIABLE);

    private HostProgram() {}

    /**
     * Runs the program in the log's folder. A pipe would tie its children to this process, so its output goes to the log.
     *
     * @return empty if it succeeded; otherwise what went wrong, with its output
     */
    public static Optional<String> run(List<String> command, Path log, Duration limit)
            throws IOException, InterruptedException {
        Path folder = Files.createDirectories(
                Objects.requireNonNull(log.toAbsolutePath().getParent()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(BUILD_MARKS.asMatchPredicate());
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                return Optional.of("did not finish in " + limit.toSeconds() + " s");
            }
        } finally {
            process.destroyForcibly();
        }
        if (process.exitValue() == 0) {
            return Optional.empty();
        }
        String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8).strip();
        return Optional.of("exited with status " + process.exitValue() + (output.isEmpty() ? "" : ": ")
                + output.substring(Math.max(0, output.length() - 500)));
    }
}
