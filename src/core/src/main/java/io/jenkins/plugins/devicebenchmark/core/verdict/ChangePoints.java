package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * Finds where the level of a history shifts, also by steps that are each too small to fail a build.
 *
 * <p>Cuts are proposed by binary segmentation over overlapping windows of halving length, which takes n log n steps.
 * Then each cut is moved to its best place between its neighbours, and those that do not stand out from the noise are
 * dropped. A shift needs three builds on each side, so one or two odd builds are never one.
 */
public final class ChangePoints {
    private static final int MIN_BUILDS = 3;
    /** Smaller shifts are not reported until they have added up to this share of the level. */
    private static final double MIN_SHIFT = 0.01;
    /** The chance of a false alarm that is aimed at, for a whole history. */
    private static final double FALSE_ALARMS = 0.01;

    private static final double SHORT_SIDE_PENALTY = 0.5;

    /**
     * One shift. The levels are the medians of the builds up to the neighbouring shifts.
     *
     * @param index the position of the first value at the new level
     */
    public record Shift(int index, double before, double after) {}

    private record Cut(int from, int at, int to, double strength) {
        int shorterSide() {
            return Math.min(at - from, to - at);
        }
    }

    private final double[] values;
    private final double[] sums;
    private final double limit;

    private ChangePoints(double[] values) {
        this.values = values;
        // Noise is mostly in proportion to the level, which logarithms even out.
        boolean positive = Arrays.stream(values).allMatch(value -> value > 0);
        double[] even = positive ? Arrays.stream(values).map(Math::log).toArray() : values;
        double[] smooth = HistoryNoise.withoutOutliers(even);
        sums = new double[values.length + 1];
        for (int i = 0; i < values.length; i++) {
            sums[i + 1] = sums[i] + smooth[i] - smooth[0];
        }
        double tries = values.length * Math.log(values.length) / 2;
        limit = HistoryNoise.deviation(even)
                * new TDistribution(null, values.length - 2.0).inverseCumulativeProbability(1 - FALSE_ALARMS / tries);
    }

    /**
     * The shifts, oldest first.
     *
     * @throws IllegalArgumentException if a value is not finite
     */
    public static List<Shift> find(double[] valuesInBuildOrder) {
        if (!Arrays.stream(valuesInBuildOrder).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("A history must hold finite numbers; leave out unmeasured builds");
        }
        return valuesInBuildOrder.length < 2 * MIN_BUILDS ? List.of() : new ChangePoints(valuesInBuildOrder).shifts();
    }

    private List<Shift> shifts() {
        NavigableSet<Integer> cuts = propose();
        int before;
        do {
            before = cuts.size();
            settle(cuts);
        } while (cuts.size() < before);
        return inner(cuts).stream()
                .map(at -> new Shift(at, level(cuts.lower(at), at), level(at, cuts.higher(at))))
                .toList();
    }

    /** Takes the narrowest windows first, since those hold one shift at most. Both ends count as cuts. */
    private NavigableSet<Integer> propose() {
        int count = values.length;
        List<Cut> candidates = new ArrayList<>();
        for (int width = count; width >= 2 * MIN_BUILDS; width = width * 2 / 3) {
            for (int from = 0; from < count - width; from += width / 3) {
                candidates.add(best(from, from + width, 1));
            }
            candidates.add(best(count - width, count, 1));
        }
        // A shift at the edge of a window is left to a window that has it in the middle.
        candidates.removeIf(cut -> !standsOut(cut) || cut.shorterSide() < MIN_BUILDS);
        candidates.sort(Comparator.comparingInt((Cut cut) -> cut.to() - cut.from())
                .thenComparingDouble(cut -> -cut.strength()));
        NavigableSet<Integer> cuts = new TreeSet<>(List.of(0, count));
        for (Cut cut : candidates) {
            if (cuts.higher(cut.from()) >= cut.to()) {
                cuts.add(cut.at());
            }
        }
        return cuts;
    }

    private void settle(NavigableSet<Integer> cuts) {
        for (int at : inner(cuts)) {
            cuts.remove(at);
            Cut cut = best(cuts.lower(at), cuts.higher(at), MIN_BUILDS);
            if (standsOut(cut) && matters(cut)) {
                cuts.add(cut.at());
            }
        }
    }

    /** The mean of a few builds is far from normal, and a long history offers many such means, so they need more. */
    private boolean standsOut(Cut cut) {
        double rarity = Math.max(0, Math.log(values.length / (2.0 * MIN_BUILDS)));
        return cut.strength() > limit * (1 + SHORT_SIDE_PENALTY * rarity / Math.max(1, cut.shorterSide()));
    }

    private boolean matters(Cut cut) {
        double before = level(cut.from(), cut.at());
        double shift = Math.abs(level(cut.at(), cut.to()) - before);
        return shift > 0 && !Numbers.below(shift, MIN_SHIFT * Math.abs(before));
    }

    /** The cut of a window with the largest difference of means, in standard errors of noise of size one. */
    private Cut best(int from, int to, int shortest) {
        int bestAt = from;
        double bestStrength = 0;
        for (int at = from + shortest; at <= to - shortest; at++) {
            double left = at - from;
            double right = to - at;
            double difference = (sums[at] - sums[from]) / left - (sums[to] - sums[at]) / right;
            double strength = Math.abs(difference) * Math.sqrt(left * right / (left + right));
            if (strength > bestStrength) {
                bestAt = at;
                bestStrength = strength;
            }
        }
        return new Cut(from, bestAt, to, bestStrength);
    }

    private List<Integer> inner(NavigableSet<Integer> cuts) {
        return List.copyOf(cuts.subSet(0, false, values.length, false));
    }

    private double level(int from, int to) {
        return Numbers.median(Arrays.copyOfRange(values, from, to));
    }
}
