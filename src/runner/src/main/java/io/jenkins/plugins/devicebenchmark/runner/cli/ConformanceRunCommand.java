package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.conformance.Baseline;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunKey;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunVerdict;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.Quarantine;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.options.ConformanceOptions;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Benches;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Schedule;
import io.jenkins.plugins.devicebenchmark.runner.conformance.Assignment;
import io.jenkins.plugins.devicebenchmark.runner.conformance.Campaign;
import io.jenkins.plugins.devicebenchmark.runner.conformance.Program;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench conformance run}. */
@Command(
        name = "run",
        description =
                "Runs a case list on one or more devices. After a crash or a reboot it continues with the next case.",
        footer = {
            "  devbench conformance run --binary glcts --case-list gles3-khr-main.txt --out results",
            "  devbench conformance run --binary deqp-gles2 --case-list gles2-main.txt --model 'Pixel 9' --count 4 \\",
            "      --expected-failures fails.txt --flakes flakes.txt --skips skips.txt --out results"
        })
final class ConformanceRunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder for the results.")
    private Path out;

    @Mixin
    private final Flags flags = new Flags(ConformanceOptions.ALL.plus(LabOptions.ALL));

    @Mixin
    private BaselineOption expected = new BaselineOption();

    @Option(names = "--quarantine", paramLabel = "FILE", description = ConformanceQuarantineCommand.FILE_DESCRIPTION)
    private Optional<Path> quarantineFile = Optional.empty();

    @Mixin
    private JudgingOptions judging = new JudgingOptions();

    @Mixin
    private CommitOptions commits = new CommitOptions();

    @Mixin
    private DeviceOptions devices = new DeviceOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Progress progress = ConsoleProgress.linesOf(command);
        CallSecrets secrets = CallSecrets.of(command);
        secrets.add(devices.secretNames());
        Options given = secrets.mask(flags.read());
        Program program = new Program(given);
        if (expected.baselineIsIn(out)) {
            throw new InputException(
                    "--baseline lies in --out, so this run would become its own baseline. Keep them apart.");
        }
        Quarantine quarantine = ConformanceQuarantineCommand.open(quarantineFile, devices::home);
        BiFunction<RunKey, Boolean, Optional<Baseline>> baselines = expected.baselines(progress);
        Assignment assignment = Assignment.of(given, key -> baselines.apply(key, false), quarantine);
        Thresholds thresholds = judging.thresholds(out, command);
        Rule rule = judging.rule(thresholds);
        Campaign.Measuring measuring = new Campaign.Measuring(Schedule.of(given), new Judge(rule, thresholds));
        ConformanceFolder folder = new ConformanceFolder(
                out, given.path(ConformanceOptions.LOGS), secrets, commits.namedOrHere(progress::say));
        Campaign campaign = new Campaign(program, assignment, folder, progress);
        Campaign.Harvest harvest;
        try (Benches benches = devices.openAll(given, secrets.get(), progress)) {
            harvest = campaign.run(benches, measuring);
        } catch (InputException mistake) {
            folder.restore();
            throw mistake;
        } catch (LabFault fault) {
            progress.say("devbench: lab fault: " + fault.getMessage());
            harvest = new Campaign.Harvest(List.of(campaign.unreached(fault.getMessage())), Results.of(List.of()));
        }
        List<RunVerdict> verdicts = harvest.runs().stream()
                .map(run -> run.masked(secrets.get()).verdict())
                .toList();
        Report report = folder.finish(verdicts, secrets.mask(harvest.performance()), rule, thresholds);
        if (judging.wantsSummary()) {
            report.lines().forEach(command.commandLine().getOut()::println);
        }
        return ExitStatus.of(report);
    }
}
