package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Measures the noise in a history without being misled by its shifts or by single odd builds. */
final class HistoryNoise {
    private static final int NEIGHBOURS = 2;
    private static final double OUTLIER_DEVIATIONS = 3;
    /** Steps beyond this many times the upper quartile of all steps are shifts, if they are rare. */
    private static final double SHIFT_QUARTILES = 3;

    private static final double SHIFT_SHARE = 0.1;
    private static final int BLOCK = 5;
    private static final int MIN_BLOCKS = 12;

    private HistoryNoise() {}

    /** Replaces values far from the median of their neighbourhood by that median, which leaves steps as they are. */
    static double[] withoutOutliers(double[] values) {
        double reach = OUTLIER_DEVIATIONS * fromSteps(values);
        int width = 2 * NEIGHBOURS + 1;
        return IntStream.range(0, values.length)
                .mapToDouble(i -> {
                    int from = Math.max(0, Math.min(i - NEIGHBOURS, values.length - width));
                    double usual = Numbers.median(Arrays.copyOfRange(values, from, from + width));
                    return Math.abs(values[i] - usual) > reach ? usual : values[i];
                })
                .toArray();
    }

    /**
     * The standard deviation of one value. Where neighbouring builds are alike, as when the lab has warm days, means
     * wander further than single steps suggest; steps between the means of blocks show that, given enough of them.
     */
    static double deviation(double[] values) {
        double single = fromSteps(values);
        int blocks = values.length / BLOCK;
        if (blocks < MIN_BLOCKS) {
            return single;
        }
        return Math.max(single, Math.sqrt(BLOCK) * fromSteps(Numbers.blocks(values, blocks, Numbers::mean)));
    }

    private static double fromSteps(double[] values) {
        double[] steps = Numbers.sorted(steps(values));
        double large = SHIFT_QUARTILES * steps[(steps.length - 1) * 3 / 4];
        int least = steps.length - (int) Math.ceil(Math.min(SHIFT_SHARE * steps.length, Math.sqrt(steps.length)));
        int kept = steps.length;
        while (kept > least && steps[kept - 1] > large) {
            kept--;
        }
        return Math.sqrt(StatUtils.sumSq(steps, 0, kept) / kept / 2);
    }

    private static double[] steps(double[] values) {
        return IntStream.range(1, values.length)
                .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
                .toArray();
    }
}
