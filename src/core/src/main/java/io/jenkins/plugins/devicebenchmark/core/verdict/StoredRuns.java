package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.function.IntFunction;

/** Holds a series against the runs that were approved, on the device as it was then. */
final class StoredRuns implements Criterion {
    private final Rule rule;
    private final Threshold threshold;
    private final Gauge gauge;
    private final int reruns;

    /** @param reruns how many confirm a failure */
    StoredRuns(Rule rule, Threshold threshold, int reruns) {
        this.rule = rule;
        this.threshold = threshold;
        this.reruns = reruns;
        gauge = Gauge.of(rule, threshold);
    }

    @Override
    public Need need(Series series) {
        return fits(series) && confirm(series).needsRerun() ? Need.RUN : Need.NOTHING;
    }

    @Override
    public Judgement judge(Series series) {
        if (!fits(series)) {
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "It cannot be compared: it is " + describe(series.metric()) + ", and its threshold is "
                            + describe(threshold.reference().metric())
                            + ". Measure it as the threshold was measured, or approve a new one.");
        }
        return confirm(series).judgement();
    }

    /** Asks for run 0, then for each rerun that is needed, and judges them. */
    Judgement replay(IntFunction<Run> launch) {
        Confirmation confirmation = new Confirmation(rule, gauge, reruns);
        int launches = 0;
        do {
            confirmation.add(launch.apply(launches++));
        } while (confirmation.needsRerun());
        return confirmation.judgement();
    }

    private boolean fits(Series series) {
        return series.metric().factorTo(threshold.reference().metric()).isPresent();
    }

    private Confirmation confirm(Series series) {
        Confirmation confirmation = new Confirmation(rule, gauge, reruns);
        series.inUnitOf(threshold.reference().metric()).runs().forEach(confirmation::add);
        return confirmation;
    }

    private static String describe(Metric metric) {
        return Words.of(metric.kind()) + " in '" + metric.unit() + "' with " + Words.of(metric.better()) + " better"
                + metric.sampling()
                        .map(clock -> " (a sample every " + clock.intervalMillis() + " ms, the first "
                                + clock.warmupSamples() + " ignored)")
                        .orElse("");
    }
}
