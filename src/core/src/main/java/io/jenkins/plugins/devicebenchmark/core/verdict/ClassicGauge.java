package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The Java Device Test Suite's rule: close means and variances pass, and otherwise the Sign Test decides. System Load
 * has a buffer. Where that suite's guide gives no value for a constant, the default is our own.
 */
final class ClassicGauge implements Gauge {
    private final Rule rule;
    private final Reference reference;
    private final boolean load;
    private final double mean;
    private final double size;
    private final double variance;
    private final Signs signs;

    ClassicGauge(Rule rule, Reference reference) {
        this.rule = rule;
        this.reference = reference;
        load = reference.metric().kind() == Kind.SYSTEM_LOAD;
        List<double[]> runs = reference.all().stream().map(Launch::samples).toList();
        mean = Numbers.mean(Numbers.each(runs, Numbers::mean));
        size = Numbers.mean(Numbers.each(
                runs, run -> Numbers.mean(Arrays.stream(run).map(Math::abs).toArray())));
        variance = Numbers.mean(Numbers.each(runs, Numbers::variance));
        double alpha = rule.get(Constant.ALPHA);
        signs = reference.metric().kind() == Kind.UNIT_RATE
                ? PairedSigns.ofSamples(runs, alpha)
                : new UnpairedSigns(runs, size, alpha);
    }

    @Override
    public Reference reference() {
        return reference;
    }

    @Override
    public boolean toTheLetter() {
        return true;
    }

    @Override
    public double margin() {
        return reference.editedMargin().orElse(load ? rule.share(Constant.LOAD_BUFFER) : 0);
    }

    @Override
    public Optional<String> objection(int samples) {
        return load ? Optional.empty() : signs.objection(samples);
    }

    @Override
    public Finding examine(Launch run, double extra) {
        double ownMean = Numbers.mean(run.samples());
        if (load) {
            return Finding.load(reference, ownMean, mean - (margin() + extra) * reference.scale());
        }
        boolean close = !Numbers.below(rule.share(Constant.CLASSIC_MEAN) * size, Math.abs(ownMean - mean))
                && Math.abs(Numbers.variance(run.samples()) - variance)
                        <= rule.share(Constant.CLASSIC_VARIANCE) * variance + Math.ulp(size * size);
        return close
                ? Finding.phaseOne("its mean is within " + Phrases.percent(rule.share(Constant.CLASSIC_MEAN))
                        + " of the threshold's, and its variance within "
                        + Phrases.percent(rule.share(Constant.CLASSIC_VARIANCE)))
                : signs.examine(run.samples(), margin() + extra);
    }
}
