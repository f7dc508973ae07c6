package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.Map;
import java.util.Optional;

/** System Load: at or under the threshold plus a buffer. That is in points, since loads may be near zero. */
final class LoadGauge implements Gauge {
    private final Reference reference;
    private final double buffer;

    LoadGauge(Rule rule, Reference reference) {
        this.reference = reference;
        double spread = Numbers.deviation(Numbers.each(reference.runs(), Numbers::mean)) / reference.scale();
        buffer = reference
                .editedMargin()
                .orElse(rule.share(Constant.LOAD_BUFFER)
                        + (rule.classic() ? 0 : rule.get(Constant.SPREAD_FACTOR) * spread));
    }

    @Override
    public Reference reference() {
        return reference;
    }

    @Override
    public double margin() {
        return buffer;
    }

    @Override
    public Optional<String> objection(int samples) {
        return samples > 0 ? Optional.empty() : Optional.of("Too few samples: no round was measured. Run it again.");
    }

    @Override
    public Finding examine(double[] run, double extra) {
        double allowed = buffer + extra * Math.abs(reference.level()) / reference.scale();
        double limit = reference.level() - allowed * reference.scale();
        double mean = Numbers.mean(run);
        boolean worse = Numbers.below(mean, limit);
        String words = "The load of " + Phrases.percent(reference.sign() * mean / 100) + ", the average of "
                + Phrases.count(run.length, "round") + ", is " + (worse ? "over" : "within")
                + " the threshold plus the buffer, " + Phrases.percent(reference.sign() * limit / 100) + ".";
        return new Finding(worse, () -> words, Map.of("limit", reference.sign() * limit));
    }
}
