package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.math3.stat.StatUtils;

/** A threshold's runs as gauges use them: edits applied, warm-up dropped, and turned so that higher is better. */
final class Reference {
    private final Rule rule;
    private final Metric metric;
    private final OptionalDouble editedMargin;
    private final List<double[]> runs;
    private final double[] means;
    private final double level;
    private final double headline;
    private final double scale;
    private final double varianceBelow;

    Reference(Rule rule, Threshold threshold) {
        this.rule = rule;
        metric = threshold.reference().metric();
        editedMargin = threshold.margin().stream().map(percent -> percent / 100).findFirst();
        runs = threshold.effective().runs().stream()
                .map(this::orient)
                .filter(run -> run.length > 0)
                .toList();
        means = Numbers.each(runs, Numbers::mean);
        level = Numbers.mean(means);
        headline = threshold.effective().runs().stream()
                .flatMapToDouble(run -> headline(run).stream())
                .average()
                .orElseThrow();
        scale = metric.kind() == Kind.SYSTEM_LOAD ? 100 : Numbers.mean(Numbers.each(runs, Reference::size));
        varianceBelow = Numbers.mean(Numbers.each(runs, run -> Numbers.varianceBelow(run, level)));
    }

    private static double size(double[] run) {
        return Numbers.mean(Arrays.stream(run).map(Math::abs).toArray());
    }

    /** The samples of a run after its warm-up, negated where lower is better. */
    double[] orient(Run run) {
        int warmup = metric.sampling().map(Sampling::warmupSamples).orElse(0);
        return Numbers.scaled(run.samples().skip(warmup).toArray(), sign());
    }

    /** A run's headline, turned as its samples are. Empty if no sample counts. */
    OptionalDouble headline(Run run) {
        double[] samples = orient(run);
        if (samples.length == 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(
                run.figure().isPresent() ? sign() * run.figure().getAsDouble() : Numbers.mean(samples));
    }

    /** Like {@link #gain}, between the figures that people see, which may be a tool's medians. */
    double headlineGain(double figure) {
        boolean ownSize = headline != 0 && !Numbers.below(Math.abs(level), scale) && metric.kind() != Kind.SYSTEM_LOAD;
        return ownSize ? (figure - headline) / Math.abs(headline) : gain(level + (figure - headline));
    }

    int sign() {
        return metric.better() == Direction.HIGHER ? 1 : -1;
    }

    Metric metric() {
        return metric;
    }

    List<double[]> runs() {
        return runs;
    }

    /** The mean of the runs' means. */
    double level() {
        return level;
    }

    /**
     * What changes and margins are shares of: the size of the threshold's value, or the samples' mean size where they
     * lie on both sides of zero. For System Load it is the whole device.
     */
    double scale() {
        return scale;
    }

    /** By what share a mean is better than the threshold's; below zero when it is worse. */
    double gain(double mean) {
        return scale > 0 ? (mean - level) / scale : Math.signum(mean - level);
    }

    /** An administrator's margin, as a share. */
    OptionalDouble editedMargin() {
        return editedMargin;
    }

    /**
     * The calibrated margin for one figure of a run, as a share of {@code size}: it grows with how much that figure
     * differs between the reference runs. Few runs understate that, so they get a floor.
     */
    double margin(double[] figures, double size) {
        double spread = size > 0 ? Numbers.deviation(figures) / size : 0;
        double calibrated = Math.max(
                rule.share(Constant.BASE_MARGIN) + rule.get(Constant.SPREAD_FACTOR) * spread,
                rule.share(Constant.SINGLE_RUN_MARGIN) / runs.size());
        return editedMargin.orElse(Math.min(calibrated, rule.share(Constant.MAX_MARGIN)));
    }

    /** The loss of the mean that is too much whatever the Sign Test says. */
    double meanGuard() {
        double guard = rule.get(Constant.MEAN_GUARD) * margin(means, scale);
        return editedMargin.isPresent() ? guard : Math.min(guard, rule.share(Constant.MAX_MARGIN));
    }

    /** The loss that phase 1 calls close. An administrator's smaller margin is not undone by it. */
    double closeness() {
        return Math.min(rule.share(Constant.CLOSE_MEAN), editedMargin.orElse(1));
    }

    /** Whether a run falls short of the threshold's level no more erratically than the reference runs do. */
    boolean steady(double[] run) {
        return !Numbers.below(rule.get(Constant.CLOSE_VARIANCE) * varianceBelow, Numbers.varianceBelow(run, level));
    }

    /**
     * The worst of the reference runs' figures: a run that reaches it is as good as one that was approved. One broken
     * reference run must not excuse everything, so there is a limit, and an administrator's margin takes its place.
     */
    double slowest(double[] figures) {
        double centre = Numbers.mean(figures);
        double reach = editedMargin.isPresent() ? 0 : rule.share(Constant.SLOWEST_REFERENCE);
        return Math.max(StatUtils.min(figures), centre - reach * Math.abs(centre));
    }

    /** Phase 1 as specified: the means and the variances are both close. */
    Optional<Finding> classicPhaseOne(double[] run) {
        double variance = Numbers.mean(Numbers.each(runs, Numbers::variance));
        double rounding = Math.ulp(scale * scale);
        boolean close = !Numbers.below(rule.share(Constant.CLASSIC_MEAN), Math.abs(gain(Numbers.mean(run))))
                && Math.abs(Numbers.variance(run) - variance)
                        <= rule.share(Constant.CLASSIC_VARIANCE) * variance + rounding;
        if (!close) {
            return Optional.empty();
        }
        return Optional.of(Finding.phaseOne("its mean is within " + Phrases.percent(rule.share(Constant.CLASSIC_MEAN))
                + " of the threshold's, and its variance within "
                + Phrases.percent(rule.share(Constant.CLASSIC_VARIANCE))));
    }

    /** Why a run of this many samples cannot be paired with the reference runs, sample by sample. */
    Optional<String> objectionToPairing(int samples) {
        int expected = runs.get(0).length;
        if (samples < rule.get(Constant.MIN_SAMPLES)) {
            return Optional.of("Too few samples: " + samples + " after the warm-up, and the rule needs "
                    + Constant.spell(rule.get(Constant.MIN_SAMPLES)) + ". Measure for longer.");
        }
        if (!evenlyLong()) {
            return Optional.of("The threshold's runs differ in length. Approve runs of one duration.");
        }
        if (samples != expected) {
            return Optional.of((samples < expected ? "Too few" : "Too many") + " samples: " + samples
                    + " after the warm-up, and the threshold has " + expected
                    + ". Measure for as long as the threshold was measured.");
        }
        return level > 0
                ? Optional.empty()
                : Optional.of(
                        "The threshold's runs finished no work, so nothing can be slower. Approve a working run.");
    }

    boolean evenlyLong() {
        return runs.stream().allMatch(run -> run.length == runs.get(0).length);
    }
}
