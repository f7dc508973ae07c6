package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Units;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Keeps what cannot have been measured, such as a time of zero or a tool's -1 for an error, from passing as a gain. */
final class NoMeasurement {
    /** In percent of the device. */
    private static final double LIGHT_LOAD = 2;
    /** Zeros are rare while they are at most one value in so many. */
    private static final int RARE = 5;

    private static final Pattern CAN_VANISH = Pattern.compile("(?i)alloc|leak|garbage|swap|growth|delta|spill");

    private NoMeasurement() {}

    /**
     * @param own all that was measured of the series
     * @param against what it was held against
     * @param whose the owner of those, such as "the threshold"
     */
    static Judgement temper(Judgement judgement, Series series, List<Run> own, List<Run> against, String whose) {
        Metric metric = series.metric();
        if (judgement.verdict() != Verdict.PASS || metric.better() != Direction.LOWER) {
            return judgement;
        }
        double least = values(own).min().orElseThrow();
        double[] approved = Numbers.sorted(values(against).toArray());
        if (least > 0 || approved[0] < 0 || !isImpossible(series, own, least, approved)) {
            return judgement;
        }
        return Judgement.of(
                Verdict.INCONCLUSIVE,
                "It reads " + Phrases.quantity(least, metric.unit()) + ", where " + whose
                        + (approved[0] > 0
                                ? " never has less than " + Phrases.quantity(approved[0], metric.unit())
                                : " mostly has " + Phrases.quantity(Numbers.median(approved), metric.unit()))
                        + ". That is no measurement: the benchmark failed, or no longer reaches what it times. Fix it, or approve"
                        + " this build if the work is really gone.");
    }

    /**
     * @param least zero or less
     * @param approved in ascending order, and none below zero
     */
    private static boolean isImpossible(Series series, List<Run> own, double least, double[] approved) {
        Metric metric = series.metric();
        if (metric.kind() == Kind.SYSTEM_LOAD) {
            // Single rounds of a light load are lost in the noise of the idle device.
            return approved[0] > LIGHT_LOAD && values(own).allMatch(load -> load <= 0);
        }
        boolean vanished = hasRunOfZeros(own) && (isTime(metric) || countsEvents(series) || isSize(series));
        if (approved[0] == 0) {
            // Where a zero turns up now and then, it takes more of them than chance would give.
            return approved[approved.length / RARE] > 0
                    && (least < 0
                            || vanished
                                    && values(own).filter(value -> value == 0).count() >= Signs.LEAST_SAMPLES);
        }
        // A clock that reads one tick may as well read none.
        return least < 0 || vanished || isTime(metric) && approved[0] != 1;
    }

    /** Whether it is below zero, or a time or a size of zero, which needs nothing to be compared with. */
    static boolean isNothing(Series series) {
        double value = series.value().orElseThrow();
        return series.metric().better() == Direction.LOWER
                && Reference.marginBase(series) == 0
                && (value < 0 && series.metric().kind() != Kind.SYSTEM_LOAD
                        || value == 0 && (isTime(series.metric()) || isSize(series)));
    }

    /** Code may well allocate or leak nothing, but no file or process is without a size. */
    private static boolean isSize(Series series) {
        return Units.factor(series.metric().unit(), "B").isPresent()
                && !CAN_VANISH.matcher(series.key().name()).find();
    }

    private static DoubleStream values(List<Run> runs) {
        return runs.stream().flatMapToDouble(run -> DoubleStream.concat(run.samples().stream(), run.figure().stream()));
    }

    private static boolean hasRunOfZeros(List<Run> runs) {
        return runs.stream()
                .anyMatch(run ->
                        run.samples().size() > 0 && run.samples().stream().allMatch(sample -> sample == 0));
    }

    private static boolean isTime(Metric metric) {
        return Units.factor(metric.unit().replaceFirst("/.*", ""), "s").isPresent();
    }

    /** androidx counts how often a trace section was entered as NAMECount, and reports zero for one that it did not find. */
    private static boolean countsEvents(Series series) {
        String name = series.key().name();
        return name.endsWith("Count") && !name.endsWith("allocationCount");
    }
}
