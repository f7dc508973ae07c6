package io.jenkins.plugins.devicebenchmark.core.stats;

import java.util.OptionalInt;

/**
 * A one-sided Sign Test that may be looked at after every pair. Its evidence is the likelihood ratio of the signs
 * against a fair coin, averaged over some biased coins. If a sign is a hit at most half of the time, the chance that the
 * evidence ever reaches 1 / alpha is at most alpha (Ville's inequality).
 */
public final class SequentialSignTest {
    /** From a change that is lost in the noise to one that shows in every pair. */
    private static final double[] BIASES = {0.65, 0.75, 0.85, 0.95};

    private static final int MOST_FORESEEN = 100_000;

    private SequentialSignTest() {}

    /** Infinite once it is beyond any doubt. */
    public static double evidence(double hits, double misses) {
        double sum = 0;
        for (double bias : BIASES) {
            sum += Math.exp(hits * Math.log(2 * bias) + misses * Math.log(2 * (1 - bias)));
        }
        return sum / BIASES.length;
    }

    /** The fewest hits among this many signs that reach the evidence; empty if not even all would. */
    public static OptionalInt hitsNeeded(int signs, double evidence) {
        for (int hits = (signs + 1) / 2; hits <= signs; hits++) {
            if (evidence(hits, signs - hits) >= evidence) {
                return OptionalInt.of(hits);
            }
        }
        return OptionalInt.empty();
    }

    /** How many signs reach the evidence if this share of them are hits; empty if no practical number does. */
    public static OptionalInt signsNeeded(double share, double evidence) {
        for (int signs = 1; signs <= MOST_FORESEEN; signs += 1 + signs / 100) {
            if (evidence(signs * share, signs * (1 - share)) >= evidence) {
                return OptionalInt.of(signs);
            }
        }
        return OptionalInt.empty();
    }
}
