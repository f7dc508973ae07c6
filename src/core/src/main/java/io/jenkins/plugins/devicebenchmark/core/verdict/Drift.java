package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * How the device has changed since a threshold was approved: in its own speed, its caps, and in the other load that was too light
 * to disturb a run. All are coarse, so they can only put a verdict in doubt, and never correct a result.
 * There is no drift for a threshold that was stored without these figures, or for a series that no clock affects.
 */
final class Drift {
    /** In percent. An idle device's yardstick wanders, and most builds pass, so it takes more to doubt a pass. */
    private static final double SLOWER_FROM = 5;

    private static final double FASTER_FROM = 10;

    /** In points of the workload's speed. */
    private static final double COST_FROM = 3;

    /** A workload may feel a change this many times as much as we measured it. */
    private static final double SENSITIVITY = 1.5;

    /**
     * The speed of work also depends on parts of a shared core that the yardstick leaves alone. A scene on a virtual
     * machine took 29% longer where the yardstick took 12% longer.
     */
    private static final double YARDSTICK_SENSITIVITY = 2.5;

    /** A compiler depends on shared caches as well: it lost 42% where the yardstick lost 9%. */
    private static final double COMPILER_SENSITIVITY = 4;

    /** In percent. A pass does not rule out this much beyond the margin anyway. */
    private static final double TOLERANCE = 3.5;

    private static final double LARGEST_COST = 99;

    private final Metric metric;
    private final List<String> causes = new ArrayList<>();

    /** What a percent of the threshold is in the unit of a comparison, which for System Load is points. */
    private final double percent;

    /** How much worse an unchanged build could read at most, in the same unit; below zero if better. */
    private final double worst;

    /** The same at least. One clock may have become faster and another slower, and either may bind the workload. */
    private final double best;

    Drift(Series series, Threshold threshold) {
        metric = series.metric();
        boolean load = metric.kind() == Kind.SYSTEM_LOAD;
        percent = load ? threshold.value() / 100 : 1;
        // Another profile's threshold is that of another device on purpose.
        boolean applies = series.key().equals(threshold.key())
                && (load || metric.isSpeed() || metric.unit().endsWith("/s"));
        OptionalDouble yardstick = applies ? ofYardstick(series, threshold.reference()) : OptionalDouble.empty();
        // The yardstick feels a CPU's cap too, so these do not add up.
        List<Double> slowdowns = new ArrayList<>(applies ? ofCaps(series, threshold.reference()) : List.of());
        yardstick.ifPresent(slowdowns::add);
        double crowding = applies ? ofOtherLoad(series, threshold.reference()) : 1;
        double longest = Math.pow(slowdowns.stream().reduce(Math::max).orElse(1.0), SENSITIVITY);
        if (!load && yardstick.orElse(1) > 1) {
            double sensitivity = metric.kind() == Kind.COMPILER ? COMPILER_SENSITIVITY : YARDSTICK_SENSITIVITY;
            longest = Math.max(longest, 1 + sensitivity * (yardstick.getAsDouble() - 1));
        }
        worst = shift(longest, crowding);
        best = shift(Math.pow(slowdowns.stream().reduce(Math::min).orElse(1.0), SENSITIVITY), crowding);
    }

    /** @param felt how many times as long the device's own change makes the work take */
    private double shift(double felt, double crowding) {
        // What a workload takes from other programs is not taken from the probe, so they make it look lighter.
        double time = felt * Math.pow(crowding, metric.kind() == Kind.SYSTEM_LOAD ? -SENSITIVITY : SENSITIVITY);
        return 100 * percent * (metric.better() == Direction.LOWER ? time - 1 : 1 - 1 / time);
    }

    private List<Double> ofCaps(Series series, Series approved) {
        List<Double> slowdowns = new ArrayList<>();
        CapChange.between(series, approved)
                .filter(change -> !change.now().equals(change.then()))
                .ifPresent(change -> {
                    causes.add(change.text());
                    slowdowns.addAll(change.slowdowns());
                });
        return slowdowns;
    }

    private OptionalDouble ofYardstick(Series series, Series approved) {
        double longer = series.drift(approved).orElse(0);
        if (longer < SLOWER_FROM && longer > -FASTER_FROM) {
            return OptionalDouble.empty();
        }
        causes.add("the device is " + (longer > 0 ? "slower" : "faster") + " than at approval (the yardstick took "
                + Phrases.percent(Math.abs(longer) / 100) + (longer > 0 ? " more" : " less") + " time)");
        return OptionalDouble.of(1 + longer / 100);
    }

    private double ofOtherLoad(Series series, Series approved) {
        OptionalDouble now = cost(series);
        OptionalDouble then = cost(approved);
        if (now.isEmpty() || then.isEmpty() || Math.abs(now.getAsDouble() - then.getAsDouble()) < COST_FROM) {
            return 1;
        }
        causes.add("other programs cost the workload about " + Phrases.percent(now.getAsDouble() / 100)
                + " of its speed, against " + Phrases.percent(then.getAsDouble() / 100) + " at approval");
        return (100 - then.getAsDouble()) / (100 - now.getAsDouble());
    }

    private static OptionalDouble cost(Series series) {
        double[] costs = series.runs().stream()
                .flatMapToDouble(run -> run.surroundings().otherLoadCost().stream())
                .toArray();
        return costs.length == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.min(LARGEST_COST, Numbers.median(costs)));
    }

    /** Whether the drift could be all that there is to a failure. */
    boolean explains(Judgement judgement) {
        return judgement.verdict() == Verdict.FAIL
                && worst > 0
                && judgement
                        .comparison()
                        .filter(comparison -> lossBeyond(worst, comparison) <= comparison.margin())
                        .isPresent();
    }

    boolean doubts(Supplier<Judgement> judgement) {
        return (worst > 0 || best < 0) && doubt(judgement.get()).isPresent();
    }

    /** The judgement, or an inconclusive one if the drift could explain or hide the change. */
    Judgement temper(Judgement judgement) {
        return doubt(judgement)
                .map(doubt -> new Judgement(
                        Verdict.INCONCLUSIVE,
                        "The device's speed or load has changed since the approval, which could " + doubt
                                + ". Measure against a control (" + Remedies.approvedControl()
                                + "), or restore the device. If it stays like this, approve a build that you trust.\n"
                                + judgement.reason() + " But " + String.join(", and ", causes) + ", which could "
                                + doubt + ".",
                        judgement
                                .comparison()
                                .map(was -> new Judgement.Comparison(
                                        was.change(), was.margin(), false, was.runsUsed(), was.evidence()))))
                .orElse(judgement);
    }

    private Optional<String> doubt(Judgement judgement) {
        if (explains(judgement)) {
            return Optional.of("explain the loss");
        }
        return judgement
                .comparison()
                .filter(comparison -> judgement.verdict() == Verdict.PASS && best < 0)
                .filter(comparison -> lossBeyond(best, comparison)
                        > (comparison.improved() ? -comparison.margin() : comparison.margin() + TOLERANCE * percent))
                .map(comparison -> comparison.improved() ? "explain the gain or hide a loss" : "hide a loss");
    }

    private double lossBeyond(double shift, Judgement.Comparison comparison) {
        return (metric.better() == Direction.LOWER ? comparison.change() : -comparison.change()) - shift;
    }
}
