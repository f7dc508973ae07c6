package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import java.util.Optional;

/** Holds single runs against one threshold. {@link Confirmation} turns what it finds into a verdict. */
interface Gauge {
    static Gauge of(Rule rule, Threshold threshold) {
        Reference reference = new Reference(rule, threshold);
        return switch (threshold.reference().metric().kind()) {
            case UNIT_RATE -> rule.classic() ? new ClassicRateGauge(rule, reference) : new RateGauge(rule, reference);
            case SYSTEM_LOAD -> new LoadGauge(rule, reference);
            case COMPILER, SUMMARY, SAMPLES -> new UnpairedGauge(rule, reference);
        };
    }

    Reference reference();

    /** The gauge for a series whose first run has this many samples. */
    default Gauge suitedTo(int samples) {
        return this;
    }

    /** As a share of {@link Reference#scale()}. */
    double margin();

    /** Why a run of this many samples cannot be judged; empty if it can. */
    Optional<String> objection(int samples);

    /**
     * @param run samples from {@link Reference#orient}, of a number to which there is no {@link #objection}
     * @param extra what is added to every margin, as a share of the threshold's value
     */
    Finding examine(double[] run, double extra);
}
