package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.Map;
import java.util.Optional;

/**
 * For figures that each sum up many iterations, when they are too few for the Sign Test: a tool's one mean or one
 * frame rate. The margin alone decides, so it is wider than elsewhere.
 */
final class SummaryGauge implements Gauge {
    private final Reference reference;
    private final double least;
    private final double margin;

    SummaryGauge(Rule rule, Reference reference) {
        this.reference = reference;
        least = rule.get(Constant.MIN_SUMMARIES);
        double spread =
                reference.scale() > 0 ? Numbers.deviation(Numbers.pooled(reference.runs())) / reference.scale() : 0;
        double calibrated = Math.max(
                rule.share(Constant.SUMMARY_MARGIN),
                rule.share(Constant.BASE_MARGIN) + rule.get(Constant.SUMMARY_SPREAD) * spread);
        margin = reference.editedMargin().orElse(Math.min(calibrated, rule.share(Constant.MAX_MARGIN)));
    }

    @Override
    public Reference reference() {
        return reference;
    }

    @Override
    public double margin() {
        return margin;
    }

    @Override
    public Optional<String> objection(int samples) {
        return samples >= least
                ? Optional.empty()
                : Optional.of("Too few samples: " + samples + " in the run, and the rule needs " + Constant.spell(least)
                        + ". Raise the benchmark's repetitions.");
    }

    @Override
    public Finding examine(double[] run, double extra) {
        double limit = reference.level() - (margin + extra) * reference.scale();
        boolean worse = Numbers.below(Numbers.mean(run), limit);
        String words = "There are too few figures for the Sign Test, so the margin alone decides: it is "
                + (worse ? "outside" : "within") + " it.";
        return new Finding(worse, () -> words, Map.of("figures", (double) run.length));
    }
}
