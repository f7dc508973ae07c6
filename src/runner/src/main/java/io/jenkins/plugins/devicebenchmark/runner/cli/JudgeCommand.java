package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.importer.ReferenceFolder;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "judge",
        description = {
            "Compares results with thresholds, and prints a verdict for each series.",
            "Either folder may hold results.json files, files that 'import' reads, and NAME.csv files with one Unit Rate series a file and one"
                    + " run a line. In DIR, the lines after the first serve as reruns."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  devbench judge --reference before after",
            "  devbench judge --reference thresholds after --json",
            "  devbench judge --reference thresholds wednesday --earlier monday tuesday",
            "  devbench judge --reference before after --rule classic",
            "  devbench judge --reference thresholds after --reference-profile \"Pixel 9\" --set alpha=0.01"
        })
final class JudgeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--reference",
            required = true,
            paramLabel = "REFDIR",
            description = "An approval store, or a folder or file of thresholds or of reference runs. A build's"
                    + " applied thresholds bring the rule that it was judged by.")
    private Path reference;

    @Parameters(paramLabel = "DIR", description = "The folder or file with the results to judge.")
    private Path folder;

    @Option(
            names = "--earlier",
            arity = "1..*",
            paramLabel = "RESULTS",
            description =
                    "A folder or file for each earlier build, oldest first, after DIR. Those of the same branch confirm a slowdown that one build cannot decide, and tell which series are flaky.")
    private List<Path> earlier = new ArrayList<>();

    @Option(names = "--json", description = "Print the results document with the verdicts.")
    private boolean json;

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Mixin
    private ProvisoOptions provisos = new ProvisoOptions();

    @Override
    public Integer call() {
        ReferenceFolder.requireApart(reference, folder, false);
        PrintWriter err = spec.commandLine().getErr();
        if (earlier.stream()
                .anyMatch(other -> other.toAbsolutePath()
                        .normalize()
                        .equals(folder.toAbsolutePath().normalize()))) {
            throw new InputException(
                    folder + " is among the earlier builds too, and would confirm itself. Leave it out of --earlier.");
        }
        Builds builds = provisos.builds(reference, List.of(folder), ruleOptions, spec);
        Thresholds thresholds = builds.thresholds();
        earlier.forEach(builds::add);
        Assessment assessment = builds.add(folder);
        if (thresholds.isEmpty()) {
            err.println("devbench: " + reference + " holds no thresholds or reference runs, so nothing can fail.");
        }
        EarlierRule.note(thresholds, folder, assessment).ifPresent(note -> err.println("devbench: " + note));
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.print(ResultsJson.write(assessment));
        } else {
            Report.of(assessment).lines().forEach(out::println);
        }
        return ExitStatus.of(Report.of(assessment));
    }
}
