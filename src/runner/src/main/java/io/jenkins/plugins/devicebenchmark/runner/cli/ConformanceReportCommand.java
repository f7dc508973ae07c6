package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.conformance.Baseline;
import io.jenkins.plugins.devicebenchmark.core.conformance.Expectations;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunKey;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunVerdict;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.RunSources;
import io.jenkins.plugins.devicebenchmark.core.conformance.view.ConformanceJson;
import io.jenkins.plugins.devicebenchmark.core.export.JUnitXml;
import io.jenkins.plugins.devicebenchmark.core.export.Markdown;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.options.ConformanceOptions;
import io.jenkins.plugins.devicebenchmark.core.options.OptionSet;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench conformance report}. */
@Command(
        name = "report",
        description = "Reports the pass rates of dEQP's logs, or of earlier runs and their shards.",
        footer = {
            "  devbench conformance report TestResults.qpa --json",
            "  devbench conformance report chunks/*.qpa --case-list gles3-khr-main.txt --expected-failures fails.txt",
            "  devbench conformance report shard1 shard2 --junit junit.xml"
        })
final class ConformanceReportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Parameters(
            arity = "1..*",
            paramLabel = "LOG",
            description = "A .qpa log, a folder of logs, or the folder of a run. All logs make one run.")
    private List<Path> places = new ArrayList<>();

    @Option(
            names = "--case-list",
            paramLabel = "FILE",
            description = "The cases that the logs should hold, so that missing ones are reported.")
    private Optional<Path> caseList = Optional.empty();

    @Mixin
    private final Flags flags = new Flags(OptionSet.of(
            ConformanceOptions.EXPECTED_FAILURES, ConformanceOptions.CONDITIONS, ConformanceOptions.FLAKES));

    @Mixin
    private BaselineOption expected = new BaselineOption();

    @Option(names = "--json", description = "Print a JSON document.")
    private boolean json;

    @Option(names = "--markdown", description = "Print a table of the backends side by side.")
    private boolean markdown;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML.")
    private Optional<Path> junit = Optional.empty();

    @Override
    public Integer call() throws IOException {
        if (json && markdown) {
            throw new InputException("--json and --markdown both go to standard output. Give one of them.");
        }
        Optional<OutputFile> xml = junit.map(path -> new OutputFile("--junit", path));
        Expectations expectations = ConformanceOptions.expectations(flags.read());
        BiFunction<RunKey, Boolean, Optional<Baseline>> baselines =
                expected.baselines(ConsoleProgress.linesOf(command));
        List<RunVerdict> verdicts = RunSources.read(places, caseList).stream()
                .map(run -> run.masked(CallSecrets.of(command).get()))
                .map(expectations::apply)
                .map(run -> run.against(baselines.apply(run.key(), RunSources.isOfLogs(run)))
                        .verdict())
                .toList();
        Report report = Report.of(verdicts);
        if (xml.isPresent()) {
            xml.get().write(JUnitXml.write(report));
        }
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.print(ConformanceJson.write(verdicts));
        } else if (markdown) {
            out.print(Markdown.write(report));
        } else {
            report.lines().forEach(out::println);
        }
        return ExitStatus.of(report);
    }
}
