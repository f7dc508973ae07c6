package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What the typical pair is blind to: rare stalls, and whatever goes wrong only after a short launch has ended. */
final class Tails {
    /** By this many percent one side's worst sample must be worse than the other's to be a stall. */
    private static final double STALL = 50;

    /** A half of System Load is one sample, so this matters only between the rounds of a full-length run. */
    private static final double STALL_POINTS = 15;

    private static final int STRETCHES = 4;

    private final Series series;
    private final Control control;
    private final Metric metric;
    private final double bound;

    /** @param bound the loss that a pass rules out */
    Tails(Series series, Control control, double bound) {
        this.series = series;
        this.control = control;
        this.bound = bound;
        metric = series.metric();
    }

    double stall() {
        return Math.max(metric.kind() == Kind.SYSTEM_LOAD ? STALL_POINTS : STALL, bound);
    }

    /** The short pairs in which one side's worst sample is far worse than the other's. */
    Lopsided stalls() {
        return Lopsided.among(
                control.pairs().stream().map(Pair::candidate).toList(),
                control.pairs().stream().map(Pair::control).toList(),
                (half, other) -> Losses.between(metric, worstSample(half), worstSample(other)) > stall());
    }

    /**
     * The full-length runs that decayed or stalled where the other side's did not. These are far apart in time, so a
     * run must also be worse than the device was in most of the short launches.
     */
    Lopsided atLength() {
        double usualLevel = poorAmongHalves(Losses::level);
        double usualWorst = poorAmongHalves(this::worstSample);
        return Lopsided.among(counted(series.runs()), counted(control.runs()), (run, other) -> {
            double stretch = worstStretch(run);
            double sample = worst(run);
            return Losses.between(metric, stretch, worst(worstStretch(other), usualLevel)) > bound
                    || Losses.between(metric, sample, worst(worst(other), usualWorst)) > stall();
        });
    }

    /** Without the warm-up, and in the unit of the halves' samples. */
    private List<double[]> counted(List<Run> runs) {
        int warmup = metric.sampling().map(clock -> clock.warmupSamples()).orElse(0);
        return runs.stream()
                .map(run -> run.samples().skip(warmup))
                .filter(samples -> samples.size() > 0)
                .map(Samples::toArray)
                .toList();
    }

    /** What one half in ten is worse than. */
    private double poorAmongHalves(ToDoubleFunction<Run> figure) {
        double[] sorted = control.pairs().stream()
                .flatMap(pair -> Stream.of(pair.candidate(), pair.control()))
                .mapToDouble(figure)
                .sorted()
                .toArray();
        int tenth = sorted.length / 10;
        return sorted[metric.better() == Direction.HIGHER ? tenth : sorted.length - 1 - tenth];
    }

    /** Counts of units add up, while single times are summed up better by their median. */
    private double worstStretch(double[] run) {
        return worst(Numbers.blocks(
                run,
                Math.min(STRETCHES, run.length),
                metric.kind() == Kind.UNIT_RATE ? Numbers::mean : Numbers::median));
    }

    private double worstSample(Run half) {
        return worst(half.samples().toArray());
    }

    private double worst(double... values) {
        return (metric.better() == Direction.HIGHER
                        ? Arrays.stream(values).min()
                        : Arrays.stream(values).max())
                .orElseThrow();
    }
}
