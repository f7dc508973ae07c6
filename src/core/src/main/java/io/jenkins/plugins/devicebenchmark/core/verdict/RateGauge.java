package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import io.jenkins.plugins.devicebenchmark.core.stats.SignTest;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Unit Rate under the calibrated rule. Every check only gets easier when a sample rises, so making a run faster never
 * turns a pass into a failure.
 */
final class RateGauge implements Gauge {
    private final Rule rule;
    private final Reference reference;
    private final int blocks;
    private final BlockTest means;
    private final Optional<BlockTest> peaks;
    private final double slowestMean;
    private final double stallLevel;
    private final double usualStalls;
    private final double lossBeforeStalls;
    /** The share of a run that one unit of work is: where the clock cuts off the last unit is chance. */
    private final double oneUnit;

    RateGauge(Rule rule, Reference reference) {
        this.rule = rule;
        this.reference = reference;
        int samples = (int) StatUtils.min(Numbers.each(reference.runs(), run -> run.length));
        double resolution = Numbers.resolution(Numbers.pooled(reference.runs()));
        double unitsPerSample = reference.level() > 0 ? reference.level() / resolution : 1;
        double perSecond = reference.metric().sampling().orElseThrow().samplesPerSecond();
        blocks = countBlocks(rule, samples, perSecond, unitsPerSample);
        String length = new BigDecimal(samples / perSecond / blocks, new MathContext(2))
                        .stripTrailingZeros()
                        .toPlainString()
                + "-second ";
        String block = length.replaceFirst("^1-", "one-");
        means = new BlockTest(reference, blocks, Numbers::mean, block + "means");
        // Interference only ever slows a workload, so its best moments differ less between launches than its means.
        // In small counts, though, the best sample of a block is rounding.
        boolean peaksTell = !Numbers.below(unitsPerSample, rule.get(Constant.PEAK_UNITS))
                && blocks < samples
                && reference.editedMargin().isEmpty();
        peaks = peaksTell
                ? Optional.of(new BlockTest(reference, blocks, StatUtils::max, block + "peaks"))
                : Optional.empty();
        slowestMean = reference.slowest(Numbers.each(reference.runs(), Numbers::mean));
        stallLevel = rule.share(Constant.STALL_LEVEL) * reference.level();
        usualStalls = StatUtils.max(Numbers.each(reference.runs(), run -> Numbers.shareBelow(run, stallLevel)));
        // Where one unit more or less makes a stall, any small loss shows as stalls, so the margin has to be passed
        // too.
        boolean coarse = Numbers.below(stallLevel, resolution);
        lossBeforeStalls = coarse || reference.editedMargin().isPresent() ? means.margin() : 0;
        oneUnit = 1 / (unitsPerSample * samples);
    }

    /** Blocks are lengthened until each holds a few units of slow work, and shortened until there are enough. */
    private static int countBlocks(Rule rule, int samples, double perSecond, double unitsPerSample) {
        double length = Math.max(
                rule.get(Constant.BLOCK_SECONDS) * perSecond, rule.get(Constant.MIN_BLOCK_UNITS) / unitsPerSample);
        return (int) Math.min(samples, Math.max(Math.round(samples / length), rule.get(Constant.MIN_BLOCKS)));
    }

    @Override
    public Reference reference() {
        return reference;
    }

    @Override
    public double margin() {
        return means.margin();
    }

    @Override
    public Optional<String> objection(int samples) {
        double alpha = rule.get(Constant.ALPHA);
        return reference
                .objectionToPairing(samples)
                .or(() -> SignTest.canDecidePaired(blocks, alpha)
                        ? Optional.empty()
                        : Optional.of("Too few samples: " + Phrases.count(blocks, "block") + " cannot reach alpha "
                                + Constant.spell(alpha) + ". Measure for longer."));
    }

    @Override
    public Finding examine(double[] run, double extra) {
        double mean = Numbers.mean(run);
        if (!Numbers.below(mean, reference.level())) {
            return Finding.phaseOne("its mean is no worse than the threshold's");
        }
        double loss = -reference.gain(mean);
        Optional<String> stalls = stalls(run, loss, extra);
        if (!Numbers.below(oneUnit, loss)) {
            return Finding.phaseOne("it finished at most one unit less than the threshold's runs");
        }
        if (stalls.isEmpty() && !Numbers.below(reference.closeness(), loss) && reference.steady(run)) {
            return Finding.phaseOne("its mean is within " + Phrases.percent(reference.closeness())
                    + " of the threshold's, and its variance is close");
        }
        if (stalls.isEmpty()
                && !Numbers.below(mean, slowestMean)
                && peaks.orElse(means).reachesSlowestReference(run)) {
            return Finding.phaseOne("it is no worse than the slowest of the threshold's runs");
        }
        return phaseTwo(run, loss, extra, stalls);
    }

    private Finding phaseTwo(double[] run, double loss, double extra, Optional<String> stalls) {
        double alpha = rule.get(Constant.ALPHA);
        Finding byMeans = means.examine(run, extra, alpha);
        if (byMeans.worse()) {
            return byMeans;
        }
        // A run with lower peaks and the same mean is smoother, not slower.
        Optional<Finding> byPeaks = peaks.filter(test -> Numbers.below(reference.closeness() + extra, loss))
                .map(test -> test.examine(run, extra, alpha))
                .filter(Finding::worse);
        if (byPeaks.isPresent()) {
            return byPeaks.get();
        }
        if (stalls.isPresent()) {
            return byMeans.overruled("stall guard", stalls.get());
        }
        double limit = reference.meanGuard() + oneUnit + extra;
        return Numbers.below(limit, loss)
                ? byMeans.overruled("mean guard", "its mean is down by more than " + Phrases.percent(limit))
                : byMeans;
    }

    /** A freeze spoils few blocks, and on a noisy benchmark it hides in the mean too. */
    private Optional<String> stalls(double[] run, double loss, double extra) {
        double share = Numbers.shareBelow(run, stallLevel);
        double limit = rule.get(Constant.STALL_FACTOR) * usualStalls + rule.share(Constant.STALL_SHARE) + extra;
        if (!Numbers.below(limit, share) || !Numbers.below(lossBeforeStalls, loss)) {
            return Optional.empty();
        }
        return Optional.of("it stalled in " + Phrases.percent(share) + " of its samples, and the threshold's runs in "
                + (usualStalls > 0 ? "at most " + Phrases.percent(usualStalls) : "none"));
    }
}
