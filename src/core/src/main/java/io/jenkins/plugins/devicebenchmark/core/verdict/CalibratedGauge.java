package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/** Finds a run worse by its value, by its steadiest samples or by its tail. */
final class CalibratedGauge implements Gauge {
    /** In smaller counts the best sample of a second is rounding. */
    private static final double UNITS_FOR_PEAKS = 100;
    /** A run whose value has lost no more than this is not slower, whatever its steadiest samples say. */
    private static final double LEAST_LOSS = 0.01;
    /** With fewer reference runs, the tail's own margin grows in proportion. */
    private static final double RUNS_FOR_TAILS = 3;

    private final Rule rule;
    private final Reference reference;
    private final double margin;
    private final Optional<Signs> signs;
    private final Optional<Steady> steady;
    private final Tail tail;
    /** Of single samples within a run, where they are few enough to make its value uncertain. */
    private final double scatter;

    /**
     * Interference only ever slows a workload. So the peaks of a rate, and the median of other samples, differ less
     * between launches than means do, and have a smaller margin. An edited margin turns this check off.
     */
    private record Steady(Signs signs, double margin) {}

    CalibratedGauge(Rule rule, Reference reference) {
        this(
                rule,
                reference,
                Margin.of(rule, reference, reference.figures(), reference.scale()),
                signs(rule, reference));
    }

    private CalibratedGauge(Rule rule, Reference reference, double margin, Optional<Signs> signs) {
        this.rule = rule;
        this.reference = reference;
        this.margin = margin;
        this.signs = signs;
        boolean rate = reference.metric().kind() == Kind.UNIT_RATE;
        steady = signs.filter(unused -> reference.editedMargin().isEmpty())
                .flatMap(test -> rate ? peaks(rule, reference) : Optional.of(medians(rule, reference, test)));
        tail = new Tail(
                reference,
                margin + rule.share(Constant.TAIL_MARGIN) * Math.max(1, RUNS_FOR_TAILS / reference.figures().length));
        scatter = rate || reference.scale() == 0
                ? 0
                : Math.sqrt(Numbers.mean(Numbers.each(reference.samples(), Numbers::variance))) / reference.scale();
    }

    private static Optional<Signs> signs(Rule rule, Reference reference) {
        double alpha = rule.get(Constant.ALPHA);
        return switch (reference.metric().kind()) {
            case UNIT_RATE -> Optional.of(PairedSigns.ofSeconds(reference, alpha, Numbers::mean, "means"));
            case COMPILER, SAMPLES, SUMMARY ->
                Optional.of(new UnpairedSigns(reference.samples(), reference.scale(), alpha));
            case SYSTEM_LOAD -> Optional.empty();
        };
    }

    private static Optional<Steady> peaks(Rule rule, Reference reference) {
        if (!Numbers.below(UNITS_FOR_PEAKS * reference.unit(), reference.level())) {
            return Optional.empty();
        }
        PairedSigns signs = PairedSigns.ofSeconds(reference, rule.get(Constant.ALPHA), StatUtils::max, "peaks");
        double[] typical = signs.typical();
        return Optional.of(new Steady(signs, Margin.of(rule, reference, typical, Numbers.mean(typical))));
    }

    private static Steady medians(Rule rule, Reference reference, Signs signs) {
        return new Steady(
                signs,
                Margin.of(rule, reference, Numbers.each(reference.samples(), Numbers::median), reference.scale()));
    }

    @Override
    public Reference reference() {
        return reference;
    }

    @Override
    public Gauge suitedTo(int samples) {
        return reference.metric().kind() == Kind.SUMMARY && objection(samples).isPresent()
                ? new CalibratedGauge(rule, reference, Margin.alone(rule, reference), Optional.empty())
                : this;
    }

    @Override
    public double margin() {
        return margin;
    }

    @Override
    public Optional<String> objection(int samples) {
        return signs.flatMap(test -> test.objection(samples));
    }

    @Override
    public Finding examine(Launch run, double extra) {
        // Where the clock cuts off the last unit of work is chance.
        double loss = reference.loss(run.figure() + reference.unit() / run.size());
        Finding byValue = byValue(run, loss, extra);
        Finding byLevel = steady.filter(unused -> !byValue.worse() && Numbers.below(LEAST_LOSS + extra, loss))
                .map(test -> test.signs().examine(run.samples(), test.margin() + extra))
                .filter(Finding::worse)
                .orElse(byValue);
        return tail.amend(byLevel, run, margin > 0 ? 1 + extra / margin : 1);
    }

    private Finding byValue(Launch run, double loss, double extra) {
        if (reference.metric().kind() == Kind.SYSTEM_LOAD) {
            return Finding.load(reference, run.figure(), reference.level() - (margin + extra) * reference.scale());
        }
        if (!Numbers.below(margin + extra, loss)) {
            return Finding.phaseOne("its value is not worse by more than the margin");
        }
        if (signs.isEmpty()) {
            return new Finding(
                    true,
                    () -> "There are too few figures for the Sign Test, so the margin alone decides.",
                    Map.of("figures", (double) run.size()));
        }
        // A few samples against an estimated median are weaker evidence than seconds against the same seconds.
        Finding bySigns = signs.get()
                .examine(run.samples(), reference.metric().kind() == Kind.UNIT_RATE ? extra : margin + extra);
        double beyondDoubt = Margin.beyondDoubt(margin, scatter / Math.sqrt(run.size())) + extra;
        return !bySigns.worse() && Numbers.below(beyondDoubt, loss)
                ? bySigns.overruled("But its value is worse by more than " + Phrases.percent(beyondDoubt)
                        + ", which needs no test.")
                : bySigns;
    }
}
