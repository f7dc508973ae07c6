package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.core.model.Method;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.options.RunOptions;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.view.Figures;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Runs one benchmark on one bench: the planned runs, then reruns of what was disturbed or looks worse. It saves after
 * each launch.
 */
public final class Session {
    static final Problem UNFINISHED = Problem.missing("The run ended before this series was finished. Run it again.");

    private final Benchmark benchmark;
    private final Bench bench;
    private final Schedule schedule;
    private final TimedProgress progress;
    private final Saver saver;
    private final Map<SeriesKey, Series> series = new LinkedHashMap<>();
    private Predicate<Series> countsDisturbedRuns = one -> false;
    private Optional<Method> approved = Optional.empty();

    /** Keeps the results so far, in case the process is killed. */
    @FunctionalInterface
    public interface Saver {
        void save(Results results) throws IOException;
    }

    public Session(Benchmark benchmark, Bench bench, Schedule schedule, TimedProgress progress, Saver saver) {
        this.benchmark = benchmark;
        this.bench = bench;
        this.schedule = schedule;
        this.progress = progress;
        this.saver = saver;
    }

    /** Measures by the method of the judge's thresholds, and runs again what it suspects. */
    public Results run(Judge judge) throws IOException, InterruptedException {
        approved = Optional.of(Refinements.approved(benchmark, bench.profile(), judge));
        return runAsSetUp(judge);
    }

    /** The same on a bench that already follows the method of a larger whole. */
    public Results runAsSetUp(Judge judge) throws IOException, InterruptedException {
        countsDisturbedRuns = judge::countsDisturbedRuns;
        return run(judge::needsRerun);
    }

    /**
     * Measures. A lab fault ends it, and becomes the problem of each series that was still open.
     *
     * @param suspect whether a series looks worse so far, and needs another run to confirm it
     */
    public Results run(Predicate<Series> suspect) throws IOException, InterruptedException {
        prepare().forEach(planned -> series.put(planned.key(), planned.withFacts(bench.facts())));
        Predicate<Series> open = one -> one.problem().isEmpty() && (unfinished(one) || suspect.test(one));
        saver.save(results(open));
        try {
            measure(open);
            confirm(open);
        } catch (LabFault fault) {
            progress.say("Lab fault: " + fault.getMessage());
            series.replaceAll(
                    (key, one) -> open.test(one) ? one.withProblem(Problem.labFault(fault.getMessage())) : one);
        }
        return results(one -> false);
    }

    private List<Series> prepare() throws InterruptedException {
        try {
            if (approved.isPresent()) {
                bench.follow(approved.get());
            }
            return benchmark.prepare(bench, progress);
        } catch (LabFault fault) {
            progress.say("Lab fault: " + fault.getMessage());
            return benchmark.plan(bench.profile()).stream()
                    .map(planned -> planned.withProblem(Problem.labFault(fault.getMessage())))
                    .toList();
        }
    }

    private void measure(Predicate<Series> open) throws LabFault, IOException, InterruptedException {
        for (int run = 1; run <= schedule.runs(); run++) {
            List<Series> wanted = select(one -> one.runs().size() < schedule.runs());
            String what = schedule.runs() == 1 ? "Measuring" : "Run " + run + " of " + schedule.runs() + ":";
            launch(what, wanted, estimate(wanted).multipliedBy((long) schedule.runs() - run), open);
        }
    }

    private void confirm(Predicate<Series> open) throws LabFault, IOException, InterruptedException {
        WorkTime time = new WorkTime(bench);
        for (int rerun = 1; ; rerun++) {
            List<Series> suspects = select(open);
            if (suspects.isEmpty()) {
                return;
            }
            if (estimate(suspects).plus(time.elapsed()).compareTo(schedule.rerunBudget()) > 0) {
                progress.say("The time for reruns (" + Figures.duration(schedule.rerunBudget())
                        + ") does not allow another of " + describe(suspects)
                        + ". Raise " + RunOptions.RERUN_BUDGET
                        + " to settle what looks worse, was disturbed or is in doubt.");
                giveUp(this::crowdedOut);
                return;
            }
            String reason = select(this::crowdedOut).isEmpty() ? "looks worse or is in doubt" : "was disturbed";
            launch("Rerun " + rerun + " of what " + reason + ":", suspects, Duration.ZERO, open);
        }
    }

    private void launch(String what, List<Series> wanted, Duration afterwards, Predicate<Series> open)
            throws LabFault, IOException, InterruptedException {
        if (wanted.isEmpty()) {
            return;
        }
        Duration ahead = estimate(wanted).plus(afterwards);
        int done = 0;
        for (List<Series> batch : benchmark.batches(wanted)) {
            ahead = ahead.minus(benchmark.estimate(batch));
            String place = batch.size() == 1 || batch.size() == wanted.size()
                    ? ""
                    : " (" + done + " of " + wanted.size() + " done)";
            done += batch.size();
            progress.begin(what + " " + describe(batch) + place, benchmark.estimate(batch), ahead);
            Map<SeriesKey, Series> measured = new LinkedHashMap<>();
            try {
                bench.measure(() -> benchmark.launch(bench, batch, progress))
                        .forEach(one ->
                                measured.put(one.key(), benchmark.acceptsOtherLoad() ? one.acceptingOtherLoad() : one));
            } finally {
                progress.end();
            }
            batch.forEach(asked -> series.compute(asked.key(), (key, before) -> add(before, measured.get(key))));
            if (benchmark.findsSeries()) {
                measured.forEach((key, found) -> series.putIfAbsent(key, found.withFacts(bench.facts())));
            }
            measured.values().stream()
                    .flatMap(one -> Disturbances.latest(one).stream())
                    .findFirst()
                    .ifPresent(how -> progress.say("That run was disturbed: " + how + "."));
            giveUp(one -> Disturbances.persist(one) && open.test(one) && !countsDisturbedRuns.test(one));
            saver.save(results(open));
        }
    }

    /** Ends series that other load has kept from getting their runs. */
    private void giveUp(Predicate<Series> hopeless) {
        series.replaceAll((key, one) ->
                one.problem().isEmpty() && hopeless.test(one) ? one.withProblem(Disturbances.fault(one)) : one);
    }

    /** Null for a planned series that gives way. */
    private Series add(Series before, Series measured) {
        if (measured == null && before.runs().isEmpty() && benchmark.findsSeries()) {
            return null;
        }
        if (measured == null || (measured.runs().isEmpty() && measured.problem().isEmpty())) {
            return before.withProblem(Problem.missing("The launch gave no result for this series. Run it again."));
        }
        return before.poolsWith(measured)
                ? before.pooledWith(measured).withFacts(measured.facts())
                : before.withProblem(changedForm(measured));
    }

    static Problem changedForm(Series measured) {
        return Problem.error("it reports this series in '" + measured.metric().unit()
                + "' or in another form than the candidate's first run. Give different measurements different names.");
    }

    /** The series that match, without their runs, as a benchmark is given them. */
    private List<Series> select(Predicate<Series> wanted) {
        return series.values().stream()
                .filter(one -> one.problem().isEmpty() && wanted.test(one))
                .map(one -> one.withRuns(List.of()))
                .toList();
    }

    private boolean unfinished(Series one) {
        return one.runs().size() < schedule.runs()
                || one.undisturbed().runs().size() < schedule.runs() && !countsDisturbedRuns.test(one);
    }

    private boolean crowdedOut(Series one) {
        return unfinished(one) && Disturbances.latest(one).isPresent();
    }

    private Duration estimate(List<Series> wanted) {
        return wanted.isEmpty()
                ? Duration.ZERO
                : benchmark.batches(wanted).stream().map(benchmark::estimate).reduce(Duration.ZERO, Duration::plus);
    }

    private static String describe(List<Series> batch) {
        return batch.size() == 1 ? batch.get(0).key().label() : batch.size() + " series";
    }

    /** Series that are still open are marked, so that the file of a killed run gives neither a pass nor a failure. */
    private Results results(Predicate<Series> open) {
        List<Series> all = series.values().stream()
                .map(one -> open.test(one) ? one.withProblem(UNFINISHED) : one)
                .toList();
        return new Results(all, benchmark.asked(bench.profile()));
    }
}
