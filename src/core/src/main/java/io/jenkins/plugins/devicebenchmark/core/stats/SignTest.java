package io.jenkins.plugins.devicebenchmark.core.stats;

import java.util.Arrays;
import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.apache.commons.math3.special.Beta;

/**
 * The outcome of an exact one-sided Sign Test. Higher values are better throughout, and ties are dropped.
 *
 * @param pValue the chance of at least this many worse values if the run is in truth as good as the reference
 */
public record SignTest(int worse, int better, int ties, double pValue) {
    /** Holds each value against its own counterpart: the count of worse ones is binomial. */
    public static SignTest paired(double[] values, double[] counterparts) {
        if (values.length != counterparts.length) {
            throw new IllegalArgumentException("Each value needs one counterpart");
        }
        int worse = 0;
        int better = 0;
        for (int i = 0; i < values.length; i++) {
            worse += Numbers.below(values[i], counterparts[i]) ? 1 : 0;
            better += Numbers.below(counterparts[i], values[i]) ? 1 : 0;
        }
        // The upper tail directly: one minus the lower tail would round small p-values to zero.
        double tail = worse == 0 ? 1 : Beta.regularizedBeta(0.5, worse, better + 1.0);
        return new SignTest(worse, better, values.length - worse - better, tail);
    }

    /**
     * Holds all values against the median of a reference sample of any size (the control median test). That median is
     * itself an estimate, so the count of worse values is negative hypergeometric, and a binomial p-value would be too
     * small. Where the samples are so few that no count could be significant against the median, the nearest worse
     * reference value against which one could takes its place. That choice depends on the sizes alone.
     */
    public static SignTest unpaired(double[] values, double[] reference, double alpha) {
        int rank = (reference.length + 1) / 2;
        while (rank > 1 && tail(values.length, values.length, rank, reference.length) > alpha) {
            rank--;
        }
        double bar = Numbers.sorted(reference)[rank - 1];
        int worse = (int)
                Arrays.stream(values).filter(value -> Numbers.below(value, bar)).count();
        int better = (int)
                Arrays.stream(values).filter(value -> Numbers.below(bar, value)).count();
        return new SignTest(
                worse, better, values.length - worse - better, tail(worse, worse + better, rank, reference.length));
    }

    /** Whether this many pairs could give a significant result at all. */
    public static boolean canDecidePaired(int pairs, double alpha) {
        return Math.pow(0.5, pairs) <= alpha;
    }

    public static boolean canDecideUnpaired(int values, int referenceValues, double alpha) {
        return tail(values, values, 1, referenceValues) <= alpha;
    }

    /** At least {@code worse} values lie under the reference's {@code rank}th when they are among the lowest of both. */
    private static double tail(int worse, int values, int rank, int referenceValues) {
        if (worse == 0) {
            return 1;
        }
        return Math.min(
                1,
                new HypergeometricDistribution(null, values + referenceValues, values, worse + rank - 1)
                        .upperCumulativeProbability(worse));
    }

    public boolean significantAt(double alpha) {
        return pValue <= alpha;
    }

    public int count() {
        return worse + better + ties;
    }
}
