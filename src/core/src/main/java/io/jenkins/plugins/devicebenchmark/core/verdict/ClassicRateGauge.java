package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import io.jenkins.plugins.devicebenchmark.core.stats.SignTest;
import java.util.Optional;

/** Unit Rate as specified: close means and variances pass, and otherwise a Sign Test pairs sample with sample. */
final class ClassicRateGauge implements Gauge {
    private final Reference reference;
    private final double alpha;
    private final double[] typical;

    ClassicRateGauge(Rule rule, Reference reference) {
        this.reference = reference;
        alpha = rule.get(Constant.ALPHA);
        typical = reference.evenlyLong() ? Numbers.across(reference.runs(), Numbers::median) : new double[0];
    }

    @Override
    public Reference reference() {
        return reference;
    }

    @Override
    public double margin() {
        return reference.editedMargin().orElse(0);
    }

    @Override
    public Optional<String> objection(int samples) {
        return reference
                .objectionToPairing(samples)
                .or(() -> SignTest.canDecidePaired(samples, alpha)
                        ? Optional.empty()
                        : Optional.of("Too few samples: " + samples + " cannot reach alpha " + Constant.spell(alpha)
                                + ". Measure for longer."));
    }

    @Override
    public Finding examine(double[] run, double extra) {
        double margin = margin() + extra;
        return reference
                .classicPhaseOne(run)
                .orElseGet(() -> Finding.signTest(
                        SignTest.paired(run, Numbers.scaled(typical, 1 - margin)),
                        alpha,
                        "samples",
                        "the threshold's",
                        margin));
    }
}
