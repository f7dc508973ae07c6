package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The approved reference runs of a series, with an administrator's edits. The original runs are never changed. One
 * that has a subject may have no runs: it then judges only by pairs.
 *
 * @param scale the factor by which the reference's samples are multiplied; 1 when unedited
 * @param margin the margin in percent that replaces the rule's own; for System Load, in percentage points
 */
public record Threshold(Series reference, double scale, OptionalDouble margin) {
    private static final double LARGEST_SCALE = 1e12;

    public Threshold {
        if (reference.value().isEmpty() && reference.subject().isEmpty()) {
            throw new IllegalArgumentException(
                    "The threshold of " + reference.key().label() + " has no samples that count");
        }
        if (!Double.isFinite(scale) || scale <= 0) {
            throw new IllegalArgumentException("The scale must be a number above zero, not " + scale);
        }
        if (scale > LARGEST_SCALE) {
            throw new IllegalArgumentException("The scale " + scale + " is too large");
        }
        if (margin.stream().anyMatch(percent -> !(percent >= 0 && percent < 100))) {
            throw new IllegalArgumentException(
                    "The margin must be at least 0 and under 100 percent, not " + margin.getAsDouble());
        }
    }

    public static Threshold of(Series reference) {
        return new Threshold(reference, 1, OptionalDouble.empty());
    }

    public SeriesKey key() {
        return reference.key();
    }

    public boolean hasRuns() {
        return reference.value().isPresent();
    }

    /** The digest of the subject that was approved with it. */
    public Optional<String> subject() {
        return reference.subject();
    }

    /** The reference with the scale applied: what results are compared with. */
    public Series effective() {
        return scale == 1
                ? reference
                : reference.withRuns(
                        reference.runs().stream().map(run -> run.scaled(scale)).toList());
    }

    /** The headline figure of {@link #effective()}, if it {@link #hasRuns()}. */
    public double value() {
        return reference.value().orElseThrow() * scale;
    }

    /** The same threshold in a metric's unit, if it converts to that. */
    public Threshold inUnitOf(Metric metric) {
        return reference.metric().equals(metric) ? this : new Threshold(reference.inUnitOf(metric), scale, margin);
    }

    public boolean edited() {
        return scale != 1 || margin.isPresent();
    }
}
