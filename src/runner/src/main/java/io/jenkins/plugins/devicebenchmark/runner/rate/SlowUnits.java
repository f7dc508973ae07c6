package io.jenkins.plugins.devicebenchmark.runner.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * Samples for units that are too slow for whole counts: at three a second those would be mostly zeros, and a slowdown
 * of 5% would not show. Each unit is credited evenly over the time since the one before, which keeps the sum. A gap far
 * longer than the usual one is a stall and stays zeros.
 */
final class SlowUnits {
    private static final double SAMPLE_NS = 100e6;
    /** Units this close were reported together, like two lines of one print. */
    private static final double TOGETHER_NS = 3e6;

    private static final double STALL_IN_USUAL_GAPS = 3;
    private static final double PRECISION = 1e4;

    private SlowUnits() {}

    private record Batch(double sinceNs, double atNs, int units) {
        double gapNs() {
            return atNs - sinceNs;
        }
    }

    /** @param timesNs when each unit was completed, since the start, in any order; may go on past the last sample */
    static double[] samples(double[] timesNs, int count) {
        List<Batch> batches = batches(timesNs);
        double usualGapNs =
                new Median().evaluate(batches.stream().mapToDouble(Batch::gapNs).toArray());
        double[] samples = new double[count];
        for (Batch batch : batches) {
            double spanNs = batch.gapNs() > STALL_IN_USUAL_GAPS * usualGapNs ? usualGapNs : batch.gapNs();
            double fromNs = batch.atNs() - spanNs;
            for (int sample = (int) (fromNs / SAMPLE_NS);
                    sample < count && sample * SAMPLE_NS < batch.atNs();
                    sample++) {
                double overlapNs =
                        Math.min(batch.atNs(), (sample + 1) * SAMPLE_NS) - Math.max(fromNs, sample * SAMPLE_NS);
                samples[sample] += batch.units() * overlapNs / spanNs;
            }
        }
        return Arrays.stream(samples)
                .map(sample -> Math.round(sample * PRECISION) / PRECISION)
                .toArray();
    }

    private static List<Batch> batches(double[] timesNs) {
        // A unit at the very start still needs some time to be credited over.
        double[] sorted =
                Arrays.stream(timesNs).map(time -> Math.max(time, 1)).sorted().toArray();
        List<Batch> batches = new ArrayList<>();
        double sinceNs = 0;
        int first = 0;
        while (first < sorted.length) {
            int end = first;
            while (end < sorted.length && sorted[end] - sorted[first] < TOGETHER_NS) {
                end++;
            }
            batches.add(new Batch(sinceNs, sorted[first], end - first));
            sinceNs = sorted[first];
            first = end;
        }
        return batches;
    }
}
