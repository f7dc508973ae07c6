package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import io.jenkins.plugins.devicebenchmark.core.stats.SignTest;
import java.util.Arrays;
import java.util.Optional;

/** The two phases for samples that have no counterparts and vary in number, such as compile times. */
final class UnpairedGauge implements Gauge {
    private final Rule rule;
    private final Reference reference;
    private final double[] pooled;
    private final double median;
    private final double margin;
    private final double slowestMean;
    private final double slowestMedian;
    /** Of single samples within a run, as a share. */
    private final double scatter;

    UnpairedGauge(Rule rule, Reference reference) {
        this.rule = rule;
        this.reference = reference;
        pooled = Numbers.pooled(reference.runs());
        double[] medians = Numbers.each(reference.runs(), Numbers::median);
        median = Numbers.mean(medians);
        margin = rule.classic() ? reference.editedMargin().orElse(0) : reference.margin(medians, reference.scale());
        slowestMean = reference.slowest(Numbers.each(reference.runs(), Numbers::mean));
        slowestMedian = reference.slowest(medians);
        double deviation = Math.sqrt(Numbers.mean(Numbers.each(reference.runs(), Numbers::variance)));
        scatter = reference.scale() > 0 ? deviation / reference.scale() : 0;
    }

    @Override
    public Reference reference() {
        return reference;
    }

    @Override
    public Gauge suitedTo(int samples) {
        boolean few =
                reference.metric().kind() == Kind.SUMMARY && objection(samples).isPresent();
        return few && !rule.classic() ? new SummaryGauge(rule, reference) : this;
    }

    @Override
    public double margin() {
        return margin;
    }

    @Override
    public Optional<String> objection(int samples) {
        double least = rule.get(Constant.MIN_SAMPLES);
        double alpha = rule.get(Constant.ALPHA);
        String counts = "Too few samples: " + samples + " in the run and " + pooled.length + " in the threshold";
        if (samples < least || pooled.length < least) {
            return Optional.of(counts + ", and the rule needs " + Constant.spell(least)
                    + " in each. Raise the benchmark's iterations or repetitions.");
        }
        return SignTest.canDecideUnpaired(samples, pooled.length, alpha)
                ? Optional.empty()
                : Optional.of(counts + " cannot reach alpha " + Constant.spell(alpha)
                        + ". Raise the benchmark's iterations or repetitions.");
    }

    @Override
    public Finding examine(double[] run, double extra) {
        return (rule.classic() ? reference.classicPhaseOne(run) : phaseOne(run)).orElseGet(() -> phaseTwo(run, extra));
    }

    /** The median counts as well as the mean, since one spike among few samples can move a reference's mean far. */
    private Optional<Finding> phaseOne(double[] run) {
        double runMean = Numbers.mean(run);
        double runMedian = Numbers.median(run);
        if (!Numbers.below(runMean, reference.level()) && !Numbers.below(runMedian, median)) {
            return Optional.of(Finding.phaseOne("its mean and median are no worse than the threshold's"));
        }
        double close = reference.closeness() * reference.scale();
        if (!Numbers.below(runMean, reference.level() - close)
                && !Numbers.below(runMedian, median - close)
                && reference.steady(run)) {
            return Optional.of(Finding.phaseOne("its mean and median are within "
                    + Phrases.percent(reference.closeness()) + " of the threshold's, and its variance is close"));
        }
        if (!Numbers.below(runMean, slowestMean) && !Numbers.below(runMedian, slowestMedian)) {
            return Optional.of(Finding.phaseOne("it is no worse than the slowest of the threshold's runs"));
        }
        return Optional.empty();
    }

    private Finding phaseTwo(double[] run, double extra) {
        double alpha = rule.get(Constant.ALPHA);
        double allowance = (margin + extra) * reference.scale();
        double[] lowered = Arrays.stream(pooled).map(value -> value - allowance).toArray();
        Finding bySigns = Finding.signTest(
                SignTest.unpaired(run, lowered, alpha),
                alpha,
                "samples",
                "the threshold's typical sample",
                margin + extra);
        double medianLoss = median - Numbers.median(run);
        if (bySigns.worse() && medianLoss > 0 && median != 0) {
            // Spikes in the reference can leave the mean within the margin, which alone would read as a contradiction.
            return bySigns.followedBy("Its median is " + Phrases.percent(medianLoss / Math.abs(median)) + " worse.");
        }
        if (bySigns.worse() || rule.classic()) {
            return bySigns;
        }
        // The mean of few samples is itself uncertain. The run's own scatter is left out, or spikes would excuse it.
        double uncertainty = rule.get(Constant.MEAN_GUARD_ERRORS) * scatter / Math.sqrt(run.length);
        double limit = reference.meanGuard() + uncertainty + extra;
        return Numbers.below(limit, -reference.gain(Numbers.mean(run)))
                ? bySigns.overruled("mean guard", "its mean is worse by more than " + Phrases.percent(limit))
                : bySigns;
    }
}
