package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.NewSystem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.Optional;

/** Holds a series against the runs that were approved, on the device as it was then. */
final class StoredRuns implements Criterion {
    /** One yardstick may be off by chance, so a verdict that it puts in doubt gets the median of several. */
    private static final int RUNS_FOR_DRIFT = 3;

    private final Rule rule;
    private final Threshold threshold;
    private final Gauge plain;
    private final int reruns;
    private final Earlier earlier;

    /** @param reruns how many confirm a failure */
    StoredRuns(Rule rule, Threshold threshold, int reruns) {
        this(rule, threshold, Gauge.of(rule, new Reference(threshold, 0)), reruns, Earlier.NONE);
    }

    private StoredRuns(Rule rule, Threshold threshold, Gauge plain, int reruns, Earlier earlier) {
        this.earlier = earlier;
        this.rule = rule;
        this.threshold = threshold;
        this.reruns = reruns;
        this.plain = plain;
    }

    StoredRuns after(Earlier others) {
        return new StoredRuns(rule, threshold, plain, reruns, others);
    }

    @Override
    public Need need(Series series) {
        if (!fits(series)) {
            return Need.NOTHING;
        }
        Series counted = counted(series);
        boolean allDisturbed = counted.runs().isEmpty() && !series.runs().isEmpty();
        Confirmation confirmation = confirm(counted);
        boolean needsYardstick = counted.runs().size() < Math.min(RUNS_FOR_DRIFT, reruns + 1)
                && new Drift(counted, threshold).doubts(confirmation::judgement);
        return allDisturbed || confirmation.needsRerun() || needsYardstick ? Need.RUN : Need.NOTHING;
    }

    @Override
    public Judgement judge(Series series) {
        return misfit(series, threshold).orElseGet(() -> compare(series));
    }

    /** The verdict of a series whose numbers do not convert to its threshold's. */
    static Optional<Judgement> misfit(Series series, Threshold threshold) {
        return series.metric().factorTo(threshold.reference().metric()).isPresent()
                ? Optional.empty()
                : Optional.of(Judgement.of(
                        Verdict.INCONCLUSIVE,
                        "It cannot be compared: it is " + describe(series.metric()) + ", and its threshold is "
                                + describe(threshold.reference().metric())
                                + ". Measure it as the threshold was measured, or approve a new one."));
    }

    private Judgement compare(Series series) {
        Series counted = counted(series);
        if (counted.runs().isEmpty()) {
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "Other programs disturbed every run. Measure it on a quiet device, or against a control ("
                            + Remedies.approvedControl() + ").");
        }
        Judgement judgement = withHindsight(counted);
        if (Reference.marginBase(series, threshold) == 0) {
            judgement = NoMeasurement.temper(
                    judgement,
                    series,
                    counted.runs(),
                    threshold.inUnitOf(series.metric()).reference().runs(),
                    "the threshold");
        }
        Drift drift = new Drift(counted, threshold);
        if (judgement.verdict() == Verdict.FAIL && hasNewSystem(series)) {
            boolean hasExcuse =
                    drift.explains(judgement) || counted.runs().stream().anyMatch(Run::disturbed);
            return hasExcuse
                    ? judgement.noting(
                            "The device was busy or slow, but its OS build is not the threshold's, and may be the cause.")
                    : judgement;
        }
        int leftOut = series.runs().size() - counted.runs().size();
        return drift.temper(
                leftOut == 0
                        ? judgement
                        : judgement.noting("That leaves out " + Phrases.count(leftOut, "disturbed run") + "."));
    }

    private Judgement withHindsight(Series series) {
        Confirmation confirmation = confirm(series);
        Earlier.Past past = earlier.bySeries().get(series.key());
        Judgement alone = confirmation.judgement();
        return past == null || rule.classic() || series.control().isPresent() || Hindsight.leaves(alone, past)
                ? alone
                : new Hindsight(series, threshold.inUnitOf(series.metric()), past)
                        .amend(alone, confirmation.looksWorse(), series.runs().size() > reruns);
    }

    /** Whether disturbed runs count: the other load may be a new system's own, so it must not excuse a loss. */
    boolean countsDisturbedRuns(Series series) {
        return hasNewSystem(series) && fits(series) && confirm(series).suspect();
    }

    private Series counted(Series series) {
        return countsDisturbedRuns(series) ? series : series.undisturbed();
    }

    private boolean hasNewSystem(Series series) {
        return NewSystem.of(series, threshold).isPresent();
    }

    private boolean fits(Series series) {
        return series.metric().factorTo(threshold.reference().metric()).isPresent();
    }

    private Confirmation confirm(Series series) {
        double base = Reference.marginBase(series, threshold);
        boolean asApproved =
                base == 0 && series.metric().equals(threshold.reference().metric());
        return new Confirmation(
                series,
                asApproved ? plain : Gauge.of(rule, new Reference(threshold.inUnitOf(series.metric()), base)),
                reruns);
    }

    private static String describe(Metric metric) {
        return Words.of(metric.kind()) + " in '" + metric.unit() + "' with " + Words.of(metric.better()) + " better"
                + metric.sampling()
                        .map(clock -> " (a sample every " + clock.intervalMillis() + " ms, the first "
                                + clock.warmupSamples() + " ignored)")
                        .orElse("");
    }
}
