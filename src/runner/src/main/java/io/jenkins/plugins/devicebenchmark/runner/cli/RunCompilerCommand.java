package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.runner.benchmark.Pairable;
import io.jenkins.plugins.devicebenchmark.runner.compiler.CaseSelection;
import io.jenkins.plugins.devicebenchmark.runner.compiler.CompilerBenchmark;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code devbench run compiler}. */
@Command(
        name = "compiler",
        description = "Times the GL driver's shader compiler: mean milliseconds for each case, lower is better.",
        footer = {
            "  devbench run compiler --device local --out results",
            "  devbench run compiler --device local --cases 'valid.lighting.*,cache.mandelbrot.*' --out results",
            "  devbench run compiler --device local --shaders app/shaders --cases 'valid.user.*' --out results"
        })
final class RunCompilerCommand extends RunCommand {
    @Option(
            names = "--cases",
            paramLabel = "GLOB",
            description =
                    "The cases to measure; repeat it or use commas. '*' is all, and 'default' a short selection of"
                            + " every family, which is also what you get without this option. 'devbench cases' lists them.")
    private List<String> cases = new ArrayList<>();

    @Option(
            names = "--shaders",
            paramLabel = "DIR",
            description = "A folder of your own NAME.vert and NAME.frag pairs, which become the cases *.user.NAME."
                    + " Without --cases, only they are measured.")
    private Optional<Path> shaders = Optional.empty();

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "Take exactly N samples of each case, instead of stopping when its mean is tight."
                    + " Such results are compared only with others of the same N.")
    private Optional<Integer> iterations = Optional.empty();

    @Option(
            names = "--case-timeout",
            paramLabel = "SECONDS",
            defaultValue = "60",
            description = "How long the driver may take over one turn of a case before that case counts as hung"
                    + " (default: ${DEFAULT-VALUE}).")
    private double caseTimeoutSeconds;

    @Override
    Pairable benchmark() {
        return new CompilerBenchmark(
                CaseSelection.of(cases, shaders),
                iterations.map(OptionalInt::of).orElse(OptionalInt.empty()),
                Duration.ofMillis(Math.round(caseTimeoutSeconds * 1000)));
    }
}
