package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.history.ControlPoint;
import io.jenkins.plugins.devicebenchmark.core.history.Drift;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What every view calls a control and the device's drift. */
final class PairWords {
    private PairWords() {}

    /** @param series how many series it was the control of, where that is worth saying */
    static String control(ControlPoint control, OptionalInt series) {
        String of = series.isPresent() ? " of " + series.getAsInt() + " series" : "";
        if (control.approved()) {
            return "Approved control" + of + ": " + control.name() + ".";
        }
        return "Control" + of + ": " + control.name() + ". It was named in the arguments, so "
                + (series.orElse(1) == 1 ? "the verdict rests" : "the verdicts rest") + " on no approval.";
    }

    /** Such as {@code control 12.0% slower, yardstick 10.5% slower}; empty if neither is known. */
    static Optional<String> drift(Drift drift, Metric metric) {
        String words = Stream.concat(
                        drift.control().stream().mapToObj(loss -> "control " + PairedChange.size(loss, metric)),
                        // The yardstick is a time, whatever the series is.
                        drift.yardstick().stream()
                                .mapToObj(loss -> "yardstick " + PairedChange.size(loss, Metric.COMPILER)))
                .collect(Collectors.joining(", "));
        return Optional.of(words).filter(text -> !text.isEmpty());
    }

    /** The paired change with its interval, or else the change from the threshold. */
    static String change(TrendPoint point, Metric metric) {
        OptionalDouble change = point.change(metric.kind());
        return point.paired()
                .map(paired -> paired.describe(metric))
                .or(() -> point.limit().isEmpty()
                        ? Optional.empty()
                        : Figures.fromZero(point.threshold(), point.value(), metric))
                .orElseGet(
                        () -> change.isPresent() ? Figures.change(change.getAsDouble(), metric.kind()) : Figures.NONE);
    }

    /** The heading of a column that holds each row's threshold or control. */
    static String referenceHeading(long byControl, int rows) {
        if (byControl == 0) {
            return "Threshold";
        }
        return byControl == rows ? "Control" : "Threshold or control";
    }
}
