package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.chart.Picture;
import io.jenkins.plugins.devicebenchmark.core.chart.TrendChart;
import io.jenkins.plugins.devicebenchmark.core.history.Trend;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Everything that a page says about the trend of one series. */
public final class TrendView {
    private final Trend trend;
    private final String step;

    /** @param step what the points are called: "Build" in Jenkins */
    public TrendView(Trend trend, String step) {
        this.trend = trend;
        this.step = step;
    }

    public SeriesKey key() {
        return trend.key();
    }

    public String direction() {
        return Words.of(trend.metric().better()) + " is better";
    }

    public Picture picture(int width, int height) {
        return TrendChart.draw(
                trend,
                step,
                width,
                height,
                point -> step + " " + point.build() + ": "
                        + Figures.quantity(point.value(), trend.metric().unit()) + ", " + Words.of(point.verdict()));
    }

    /** A sentence for each lasting change of level, which names its first build. */
    public List<String> shifts() {
        return trend.shifts().stream().map(this::describe).toList();
    }

    /** The latest shift, if it is for the worse and no threshold has been changed since it began. */
    public Optional<String> unacknowledgedDecline() {
        return trend.shifts().stream()
                .reduce((earlier, later) -> later)
                .filter(this::worse)
                .filter(shift -> trend.points().stream()
                                .filter(point -> point.build() >= shift.build())
                                .map(TrendPoint::threshold)
                                .distinct()
                                .count()
                        == 1)
                .map(this::describe);
    }

    /** The points, newest first. The first column is the build's number, and the second its verdict. */
    public Table points() {
        List<List<String>> rows = new ArrayList<>();
        String unit = trend.metric().unit();
        TrendPoint before = null;
        for (TrendPoint point : trend.points()) {
            rows.add(List.of(
                    Integer.toString(point.build()),
                    Words.of(point.verdict()),
                    Figures.quantity(point.value(), unit),
                    Figures.quantity(point.threshold(), unit),
                    before == null ? "" : events(before, point)));
            before = point;
        }
        Collections.reverse(rows);
        return new Table(List.of(step, "Verdict", "Value", "Threshold", "Changes"), rows);
    }

    private static String events(TrendPoint before, TrendPoint point) {
        List<String> events = new ArrayList<>();
        if (!point.threshold().equals(before.threshold())) {
            events.add(point.threshold().isPresent() ? "New threshold" : "Threshold revoked");
        }
        if (!point.system().equals(before.system())
                && !point.system().isEmpty()
                && !before.system().isEmpty()) {
            events.add("Now on " + point.system());
        }
        return String.join(". ", events);
    }

    private boolean worse(Trend.Shift shift) {
        return (shift.after() < shift.before()) == (trend.metric().better() == Direction.HIGHER);
    }

    private String describe(Trend.Shift shift) {
        String unit = trend.metric().unit();
        return trend.key().label() + " has been " + (worse(shift) ? "worse" : "better") + " since "
                + step.toLowerCase(Locale.ROOT) + " " + shift.build() + ": from "
                + Figures.quantity(shift.before(), unit) + " to " + Figures.quantity(shift.after(), unit) + ".";
    }
}
