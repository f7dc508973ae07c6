package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.alert.AlertJson;
import io.jenkins.plugins.devicebenchmark.core.alert.AlertText;
import io.jenkins.plugins.devicebenchmark.core.inbox.Decisions;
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
        name = "alerts",
        description = {
            "Finds the slowdowns in a sequence of builds, and groups them into one alert for each cause.",
            "It prints the alerts as they stand after the last build, and the flaky series. It exits with 0 even if alerts are open."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  devbench alerts --reference thresholds monday tuesday wednesday",
            "  devbench alerts --reference thresholds monday tuesday wednesday --json"
        })
final class AlertsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--reference",
            required = true,
            paramLabel = "STORE",
            description = "An approval store, or a folder or file of thresholds or of reference runs.")
    private Path reference;

    @Parameters(
            arity = "1..*",
            paramLabel = "RESULTS",
            description = "A folder or file for each build, oldest first. The builds count from 1.")
    private List<Path> sources = new ArrayList<>();

    @Option(names = "--json", description = "Print the alerts document.")
    private boolean json;

    @Mixin
    private ProvisoOptions provisos = new ProvisoOptions();

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Override
    public Integer call() {
        Builds builds = provisos.builds(reference, sources, ruleOptions, spec);
        sources.forEach(builds::add);
        PrintWriter out = spec.commandLine().getOut();
        Decisions decisions = builds.decisions();
        if (json) {
            out.print(AlertJson.write(builds.alerts(), decisions::notesOn));
        } else {
            AlertText.lines(builds.alerts(), decisions::notesOn).forEach(out::println);
        }
        return ExitStatus.OK;
    }
}
