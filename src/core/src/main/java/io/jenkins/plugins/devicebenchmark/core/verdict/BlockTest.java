package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import io.jenkins.plugins.devicebenchmark.core.stats.SignTest;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A Sign Test on one figure of each block of a Unit Rate run, paired with the reference runs' average for that block.
 * Neighbouring samples are far from independent, and at a steady frame rate mostly tied; blocks are less so.
 */
final class BlockTest {
    private final int count;
    private final ToDoubleFunction<double[]> figure;
    private final String name;
    private final double[] expected;
    private final double margin;
    private final double slowest;

    /** @param name what the figures are called, in the plural */
    BlockTest(Reference reference, int count, ToDoubleFunction<double[]> figure, String name) {
        this.count = count;
        this.figure = figure;
        this.name = name;
        List<double[]> runs = reference.runs().stream().map(this::figures).toList();
        expected = Numbers.across(runs, Numbers::mean);
        // The Sign Test follows a run's median, so that is the figure whose spread sets the margin.
        double[] medians = Numbers.each(runs, Numbers::median);
        margin = reference.margin(medians, Numbers.mean(medians));
        slowest = reference.slowest(medians);
    }

    private double[] figures(double[] run) {
        return Numbers.blocks(run, count, figure);
    }

    double margin() {
        return margin;
    }

    boolean reachesSlowestReference(double[] run) {
        return !Numbers.below(Numbers.median(figures(run)), slowest);
    }

    Finding examine(double[] run, double extra, double alpha) {
        SignTest test = SignTest.paired(figures(run), Numbers.scaled(expected, 1 - margin - extra));
        return Finding.signTest(test, alpha, name, "the threshold's", margin + extra);
    }
}
