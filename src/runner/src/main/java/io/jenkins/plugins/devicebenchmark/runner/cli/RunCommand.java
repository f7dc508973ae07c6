package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.core.options.OptionSet;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.core.options.PairOptions;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Comparison;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.ManagedBench;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.PairSchedule;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Pairable;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Schedule;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Session;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.program.ScratchFolder;
import io.jenkins.plugins.devicebenchmark.runner.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every {@code devbench run} command does with its benchmark: take a device, measure, rerun, save and judge. */
abstract class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder for results.json.")
    private Path out;

    @Option(names = "--append", description = "Keep the other series that DIR already holds.")
    private boolean append;

    @Mixin
    private final Flags flags;

    @Mixin
    private JudgingOptions judging;

    @Mixin
    private final ControlOptions controlOptions;

    @Mixin
    private DeviceOptions deviceOptions;

    @Mixin
    private CommitOptions commitOptions;

    private final OptionSet kind;

    RunCommand(OptionSet kind) {
        this.kind = kind;
        flags = new Flags(kind.plus(PairOptions.ALL).plus(LabOptions.ONE_DEVICE));
        controlOptions = new ControlOptions(flags);
    }

    /** @throws InputException if a file is missing */
    abstract Pairable benchmark(Options given);

    /** The options of the benchmark and of its device, without a control. */
    final Options subjectOptions() {
        return secrets().mask(flags.read(kind.plus(LabOptions.ONE_DEVICE).without(PairOptions.ALL.options())));
    }

    /** Those of them that the device is opened with. A benchmark that has the option of APKs installs them itself. */
    final Options ofLab(Options given) {
        return given.without(kind.options());
    }

    final PairSchedule pairing() {
        return new PairSchedule(
                flags.read(OptionSet.of(PairOptions.PAIR_BUDGET))
                        .find(PairOptions.PAIR_BUDGET)
                        .map(Duration::ofSeconds),
                false);
    }

    final DeviceOptions deviceOptions() {
        return deviceOptions;
    }

    final CallSecrets secrets() {
        return CallSecrets.of(command);
    }

    /** A workload under the name that its series gets. */
    final Workload named(Workload workload, Options given) {
        return workload.without(secrets().get()).named(given);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        CallSecrets secrets = secrets();
        secrets.add(deviceOptions.secretNames());
        Options given = secrets.mask(flags.read());
        Pairable benchmark = benchmark(given);
        controlOptions.check(benchmark, judging.reference());
        Schedule schedule = Schedule.of(given);
        Thresholds thresholds = judging.thresholds(out, command);
        Rule rule = judging.rule(thresholds);
        Judge judge = new Judge(rule, thresholds)
                .following(secrets.mask(Results.of(benchmark.plan(SeriesKey.UNKNOWN_PROFILE)))
                        .series());
        OutputFolder folder = new OutputFolder(
                out,
                append,
                secrets,
                commitOptions.namedOrHere(command.commandLine().getErr()::println));
        ConsoleProgress progress = new ConsoleProgress(command.commandLine().getErr());

        Results results;
        Abort abort = new Abort();
        try (abort;
                ManagedBench bench = deviceOptions.open(ofLab(given), secrets.get(), progress)) {

            Map<String, String> facts = controlOptions.keep(benchmark, bench, out, secrets.get(), progress);
            Session.Saver saver = some -> folder.saveUnjudged(withFacts(some, facts));
            results = withFacts(
                    controlOptions.wantsControl()
                            ? compare(
                                    new Comparison(benchmark, bench, schedule, judge, progress, saver),
                                    benchmark,
                                    bench,
                                    judge)
                            : new Session(benchmark, bench, schedule, progress, saver).run(judge),
                    facts);
            results = benchmark.askingForVanished(results, thresholds);
            folder.save(results, rule, thresholds);
        } catch (InputException mistake) {
            folder.restore();
            throw mistake;
        } catch (LabFault fault) {
            Problem problem = Problem.labFault(fault.getMessage());
            List<Series> unmeasured = benchmark.plan(SeriesKey.UNKNOWN_PROFILE).stream()
                    .map(series -> series.withProblem(problem))
                    .toList();
            folder.save(new Results(unmeasured, benchmark.asked(SeriesKey.UNKNOWN_PROFILE)), rule, thresholds);
            progress.say("devbench: lab fault: " + fault.getMessage());
            return ExitStatus.INCOMPLETE;
        }
        Assessment assessment = judge.assess(secrets.mask(results));
        if (judging.wantsSummary()) {
            if (assessment.count(Verdict.NO_THRESHOLD) > 0) {
                progress.say(
                        "A series without a threshold cannot fail. Approve results with 'devbench approve', and give"
                                + " that store to later runs as --reference.");
            }
            Report.of(assessment).lines().forEach(command.commandLine().getOut()::println);
        }
        return ExitStatus.of(Report.of(assessment));
    }

    private Results compare(Comparison comparison, Pairable benchmark, ManagedBench bench, Judge judge)
            throws IOException, InterruptedException {
        // Whoever wants no summary, as Jenkins does not, gives the verdict itself.
        boolean partOfBuild = append || deviceOptions.isLeased() || !judging.wantsSummary();
        try (ScratchFolder scratch =
                new ScratchFolder(deviceOptions.home().file(bench.device().serial(), "control"))) {
            return comparison.run(
                    controlOptions.controls(
                            benchmark,
                            bench,
                            judge,
                            judging.reference(),
                            secrets().get(),
                            scratch.path()),
                    controlOptions.pairing(partOfBuild));
        }
    }

    private static Results withFacts(Results results, Map<String, String> facts) {
        return results.map(one -> one.withFacts(facts));
    }
}
