package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.stats.SequentialSignTest;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * In how many pairs something went wrong on one side alone, such as a stall. Two equal subjects are equally likely to
 * be that side, however rare it is, so the Sign Test holds on those pairs and the others say nothing.
 */
record Lopsided(int candidate, int control, int pairs) {
    /** @param worse whether its first argument went wrong, beside its second */
    static <T> Lopsided among(List<T> candidates, List<T> controls, BiPredicate<T, T> worse) {
        int pairs = Math.min(candidates.size(), controls.size());
        return new Lopsided(
                count(candidates, controls, pairs, worse), count(controls, candidates, pairs, worse), pairs);
    }

    private static <T> int count(List<T> side, List<T> other, int pairs, BiPredicate<T, T> worse) {
        return (int) IntStream.range(0, pairs)
                .filter(index -> worse.test(side.get(index), other.get(index)))
                .count();
    }

    double evidence() {
        return SequentialSignTest.evidence(candidate, control);
    }

    /** How many pairs in all would reach the evidence if they went on like these; zero if no number would. */
    long pairsNeeded(double evidence) {
        int lopsided = candidate + control;
        return SequentialSignTest.signsNeeded((double) candidate / lopsided, evidence).stream()
                .mapToLong(signs -> Math.round((double) signs * pairs / lopsided))
                .sum();
    }

    String counts(String what) {
        return "in " + candidate + " of " + Phrases.count(pairs, what) + ", and the control in " + control;
    }
}
