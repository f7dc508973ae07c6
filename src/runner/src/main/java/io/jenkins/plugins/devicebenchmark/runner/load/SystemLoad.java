package io.jenkins.plugins.devicebenchmark.runner.load;

import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.core.options.SystemLoadOptions;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Pairable;
import io.jenkins.plugins.devicebenchmark.runner.device.Command;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.workload.Inspection;
import io.jenkins.plugins.devicebenchmark.runner.workload.OwnApps;
import io.jenkins.plugins.devicebenchmark.runner.workload.Workload;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.math3.stat.descriptive.moment.StandardDeviation;

/** How much of the device's capacity for other work a workload takes away. */
public final class SystemLoad implements Pairable {

    private static final double QUIET_IDLE_PERCENT = 90;
    /** For starting a driver and stopping a command, in each phase. */
    private static final Duration ALLOWANCE = Duration.ofMinutes(1);

    private final Workload workload;
    private final Options given;
    private final Timing timing;
    private final int share;
    private final int minIdle;

    public SystemLoad(Workload workload, Options given) {
        this.workload = workload;
        this.given = given;
        timing = Timing.of(given);
        share = given.get(SystemLoadOptions.SHARE);
        minIdle = given.get(SystemLoadOptions.MIN_IDLE);
    }

    @Override
    public List<Series> plan(String profile) {
        Map<String, String> parameters = timing.parameters();
        if (share != SystemLoadOptions.SHARE.standard()) {
            parameters.put("share", share + "%");
        }
        SeriesKey key = new SeriesKey(profile, "system-load." + workload.name(), parameters);
        return List.of(Series.of(key, Metric.SYSTEM_LOAD).withFacts(workload.options()));
    }

    @Override
    public boolean acceptsOtherLoad() {
        return minIdle < SystemLoadOptions.MIN_IDLE.standard();
    }

    @Override
    public List<Series> prepare(Bench bench, Progress progress) throws LabFault, InterruptedException {
        OwnApps.require(workload, bench);
        return plan(bench.profile());
    }

    @Override
    public Duration estimate(List<Series> batch) {
        return timing.total().plusSeconds(1);
    }

    @Override
    public List<Series> launch(Bench bench, List<Series> batch, Progress progress)
            throws LabFault, InterruptedException {
        return launch(bench, batch.get(0), new Inspection(workload, true), progress);
    }

    private List<Series> launch(Bench bench, Series series, Inspection inspection, Progress progress)
            throws LabFault, InterruptedException {
        OwnApps.requireUnlocked(workload, bench);
        workload.announce(series, progress);
        List<Phase> phases = new ArrayList<>();
        List<Double> capacity = new ArrayList<>();
        Optional<String> failure = bench.gl().run(command(inspection), record -> {
            inspection.read(record);
            String type = record.get("type").text();
            if ("cpus".equals(type)) {
                capacity.add(record.get("capacity").number());
            } else if ("phase".equals(type)) {
                phases.add(Phase.of(record));
                progress.advance((double) phases.size() / timing.phases());
            }
        });
        Optional<Rounds> rounds = capacity.isEmpty() || phases.size() % 2 == 0
                ? Optional.empty()
                : Optional.of(new Rounds(phases, capacity.get(0)));
        // The probe sees only what would have been idle, so on a full device any load would read as none. Nor is a
        // built-in workload to blame for missing its pace there.
        boolean ownFailure = failure.isPresent() && workload.isCommand();
        if (!ownFailure && rounds.filter(seen -> seen.idlePercent() < minIdle).isPresent()) {
            return List.of(series.withProblem(Problem.labFault(busy(rounds.get())
                    + ", which hides the workload's load. Stop them, or accept it with a lower "
                    + SystemLoadOptions.MIN_IDLE + "."
                    + failure.map(message -> " Also, " + message).orElse(""))));
        }
        if (failure.isPresent() || rounds.isEmpty() || phases.size() != timing.phases()) {
            return List.of(series.withProblem(Problem.error(failure.orElse("devbench-gl left out some phases"))));
        }
        return List.of(inspection.add(
                series, measured(series, rounds.get(), progress), bench.gl().facts(), progress));
    }

    @Override
    public Set<Part> parts() {
        return workload.parts();
    }

    @Override
    public Subject subject(Subject provisioned) {
        return workload.addTo(provisioned);
    }

    @Override
    public Pairable of(Subject other) {
        return new SystemLoad(workload.of(other), given);
    }

    @Override
    public List<Series> launchHalf(Bench bench, List<Series> batch, Progress progress)
            throws LabFault, InterruptedException {
        return new SystemLoad(workload, given.with(timing.ofHalf()))
                .launch(bench, Pairable.bare(batch).get(0), new Inspection(workload, false), progress);
    }

    private Command command(Inspection inspection) {
        List<String> arguments = new ArrayList<>(List.of("system-load", "--share=" + share));
        arguments.addAll(workload.arguments());
        arguments.addAll(inspection.arguments());
        arguments.addAll(timing.arguments());
        Duration silence = timing.longestPhase().plus(ALLOWANCE);
        return new Command(arguments, Map.of(), silence, silence.multipliedBy(timing.phases()));
    }

    private static String busy(Rounds rounds) {
        return String.format(Locale.ROOT, "other programs kept %.0f%% of the device busy", 100 - rounds.idlePercent());
    }

    private static Run measured(Series series, Rounds rounds, Progress progress) {
        double idle = rounds.idlePercent();
        if (idle < QUIET_IDLE_PERCENT) {
            progress.say(series.key().label() + " is less exact than it could be: " + busy(rounds) + ".");
        }
        Samples load = Samples.of(rounds.loadPercent());
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "processors",
                BigDecimal.valueOf(rounds.capacity()).stripTrailingZeros().toPlainString());
        facts.put("idle", String.format(Locale.ROOT, "%.1f%%", idle));
        Run run = new Run(load, Map.of(), facts);
        progress.say(String.format(
                Locale.ROOT,
                "%s: %.1f%%, with rounds from %.1f%% to %.1f%%, standard deviation %.2f points.",
                series.key().label(),
                series.withRuns(List.of(run)).value().orElseThrow(),
                load.stream().min().orElseThrow(),
                load.stream().max().orElseThrow(),
                new StandardDeviation().evaluate(load.toArray())));
        return run;
    }
}
