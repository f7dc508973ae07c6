package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.runner.compiler.CaseSelection;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench cases}. */
@Command(
        name = "cases",
        description = "Lists the cases of the compiler benchmark. It needs no device.",
        footer = {
            "  devbench cases",
            "  devbench cases default",
            "  devbench cases 'valid.lighting.*.fragment'",
            "  devbench cases --shaders app/shaders 'valid.user.*'",
            "  devbench cases --source valid.mandelbrot.32"
        })
final class CasesCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "GLOB", description = "As for 'run compiler --cases' (default: all).")
    private List<String> globs = new ArrayList<>();

    @Option(names = "--shaders", paramLabel = "DIR", description = "A folder of your own shaders, to add their cases.")
    private Optional<Path> shaders = Optional.empty();

    @Option(names = "--source", description = "Print the shaders, with the markers that are filled in on the device.")
    private boolean source;

    @Override
    public Integer call() {
        CaseSelection selection = CaseSelection.of(globs.isEmpty() ? List.of("*") : globs, shaders);
        PrintWriter out = spec.commandLine().getOut();
        if (source) {
            out.print(selection.sources());
        } else {
            selection.names().forEach(out::println);
        }
        return ExitStatus.OK;
    }
}
