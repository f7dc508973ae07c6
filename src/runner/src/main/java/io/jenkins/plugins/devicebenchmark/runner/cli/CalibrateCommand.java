package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.calibrate.Calibration;
import io.jenkins.plugins.devicebenchmark.core.calibrate.CalibrationReport;
import io.jenkins.plugins.devicebenchmark.core.importer.ResultFolder;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "calibrate",
        description = {
            "Estimates from runs of unchanged code how often a build would fail by chance, and the smallest slowdown that would be caught.",
            "It replays builds: some runs are the reference, and the others the first run and its reruns. Give it"
                    + " ten runs or more."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  devbench run compiler --device local --runs 12 --out unchanged",
            "  devbench calibrate unchanged",
            "  devbench calibrate monday tuesday --references 3 --set baseMargin=2 --json"
        })
final class CalibrateCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DIR",
            arity = "1..*",
            description = "Folders or files with results of unchanged code. The runs of each series are pooled.")
    private List<Path> folders = new ArrayList<>();

    @Option(
            names = "--references",
            paramLabel = "N",
            description = "How many runs make a threshold. Default: 5, or half of the runs if there are under ten.")
    private Optional<Integer> references = Optional.empty();

    @Option(
            names = "--power",
            paramLabel = "PERCENT",
            description = "In how many of a hundred builds a slowdown must fail to count as caught. Default: 80.")
    private int power = 80;

    @Option(names = "--json", description = "Print the figures as JSON.")
    private boolean json;

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Override
    public Integer call() {
        references.ifPresent(count -> Arguments.inRange("--references", count, 1, 1000));
        Arguments.inRange("--power", power, 1, 100);
        Rule rule = ruleOptions.rule(Thresholds.NONE);
        Results unchanged =
                Results.merge(folders.stream().map(ResultFolder::read).toList());
        CalibrationReport report = new CalibrationReport(
                Calibration.of(rule, unchanged, references.map(OptionalInt::of).orElse(OptionalInt.empty())), power);
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.print(report.json());
        } else {
            report.lines().forEach(out::println);
        }
        return ExitStatus.OK;
    }
}
