package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.runner.conformance.Backend;
import io.jenkins.plugins.devicebenchmark.runner.conformance.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The conformance program, and the backend that it runs on. */
final class ProgramOptions {
    @Option(
            names = "--binary",
            required = true,
            paramLabel = "FILE",
            description = "glcts or a deqp-* executable, built for the device.")
    private Path binary;

    @Option(
            names = "--data",
            paramLabel = "PATH",
            description =
                    "A folder or file to put beside it. Repeatable. Default: gl_cts, gles2, gles3, gles31 and vulkan, where they lie beside it.")
    private List<Path> data = new ArrayList<>();

    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description = "A name for these flags and variables. It is added to the profile.")
    private Optional<String> backend = Optional.empty();

    @Option(
            names = "--library",
            paramLabel = "FILE",
            description = "A GL library for this backend, first on the program's library path.")
    private Optional<Path> library = Optional.empty();

    @Option(
            names = "--preset",
            paramLabel = "NAME",
            description =
                    "mobilegl: draw into a framebuffer object with a texture, and do not ask whether the device was lost.")
    private Optional<String> preset = Optional.empty();

    @Option(
            names = "--flag",
            paramLabel = "FLAG",
            description = "One of dEQP's flags, as in --flag=--deqp-surface-type=fbo. Repeatable.")
    private List<String> flags = new ArrayList<>();

    @Option(
            names = "--backend-env",
            paramLabel = "KEY=VALUE",
            description = "A variable for this backend and its preflight. Repeatable.")
    private List<String> variables = new ArrayList<>();

    @Option(names = "--case-timeout", paramLabel = "SECONDS", description = "How long one case may take. Default: 300.")
    private int caseSeconds = 300;

    Program program() {
        return new Program(
                binary,
                data,
                Backend.of(backend, preset, library, flags, Arguments.environment("--backend-env", variables)),
                Duration.ofSeconds(Arguments.inRange("--case-timeout", caseSeconds, 1, 86_400)));
    }
}
