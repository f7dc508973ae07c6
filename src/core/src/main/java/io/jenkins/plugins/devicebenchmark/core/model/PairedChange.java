package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.Locale;
import java.util.Optional;

/**
 * How much slower the candidate is than the control, in the median pair. It is in percent of the time for the same
 * work, whichever way the series' unit points, and for System Load in percentage points. Below zero it is faster.
 *
 * @param interval holds the true change 19 times of 20, whenever the measuring was stopped; empty with too few pairs
 * @param phase the part of a compilation that accounts for most of the change, if there is a change to account for
 */
public record PairedChange(int pairs, double change, Optional<Interval> interval, Optional<String> phase) {
    private static final double ROUNDS_TO_ZERO = 0.05;

    /** The bounds of a change, in its unit. */
    public record Interval(double low, double high) {}

    /** Such as {@code 9.8% slower, 7.1 to 12.0, 40 pairs}. The interval counts in the direction of the word. */
    public String describe(Metric metric) {
        return size(change, metric) + bounds().map(text -> ", " + text).orElse("") + ", " + count();
    }

    /** The same where no heading explains the figures: {@code 9.8% slower (95% interval 7.1 to 12.0, 40 pairs)}. */
    public String inSentence(Metric metric) {
        return size(change, metric) + " ("
                + bounds().map(text -> "95% interval " + text + ", ").orElse("") + count() + ")";
    }

    private Optional<String> bounds() {
        int sign = change < -ROUNDS_TO_ZERO ? -1 : 1;
        return interval.map(bounds -> figure(Math.min(sign * bounds.low, sign * bounds.high)) + " to "
                + figure(Math.max(sign * bounds.low, sign * bounds.high)));
    }

    private String count() {
        return pairs + (pairs == 1 ? " pair" : " pairs");
    }

    /** Such as {@code 9.8% slower} or {@code 2.0 points lighter}. */
    public static String size(double change, Metric metric) {
        boolean better = change < -ROUNDS_TO_ZERO;
        String word;
        if (metric.changesInPoints()) {
            word = better ? " points lighter" : " points heavier";
        } else if (metric.isSpeed()) {
            word = better ? "% faster" : "% slower";
        } else {
            word = better ? "% better" : "% worse";
        }
        return figure(Math.abs(change)) + word;
    }

    private static String figure(double value) {
        return String.format(Locale.ROOT, "%.1f", Math.abs(value) < ROUNDS_TO_ZERO ? 0 : value);
    }
}
