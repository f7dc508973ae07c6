package io.jenkins.plugins.devicebenchmark.core.chart;

import io.jenkins.plugins.devicebenchmark.core.history.Trend;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.awt.geom.Ellipse2D;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.Range;
import org.jfree.data.xy.XYSeries;

/** A series over builds, with its threshold, the limit that the margin allows, failures and shifts. */
public final class TrendChart {
    private static final int MOST_DOTS = 120;
    /** The axis spans at least this share of the value, so that noise does not look like a cliff. */
    private static final double LEAST_SPAN = 0.1;

    private TrendChart() {}

    /**
     * @param across the label of the horizontal axis
     * @param tooltip what to say of each point
     */
    public static Picture draw(
            Trend trend, String across, int width, int height, Function<TrendPoint, String> tooltip) {
        NumberAxis builds = Canvas.axis(across);
        builds.setStandardTickUnits(NumberAxis.createIntegerTickUnits(Locale.ROOT));
        List<TrendPoint> points = trend.points();
        if (!points.isEmpty()) {
            double first = points.get(0).build();
            double last = points.get(points.size() - 1).build();
            double padding = Math.max(0.5, (last - first) / 50);
            builds.setRange(first - padding, last + padding);
        }
        NumberAxis values = Canvas.axis(trend.metric().unit());
        XYPlot plot = Canvas.plot(builds, values);
        addLines(new Lines(plot), trend);
        fit(values, plot.getDataRange(values));
        for (Trend.Shift shift : trend.shifts()) {
            ValueMarker marker = new ValueMarker(shift.build() - 0.5, Canvas.PURPLE, Canvas.DASHED);
            Canvas.label(marker, "shift at " + shift.build(), RectangleAnchor.TOP_LEFT, TextAnchor.TOP_RIGHT);
            plot.addDomainMarker(marker);
        }
        Canvas canvas = new Canvas(width, height);
        String source = canvas.draw(plot);
        List<Picture.Spot> spots = trend.measured().stream()
                .skip(Math.max(0, trend.measured().size() - MOST_DOTS))
                .map(point -> new Picture.Spot(
                        point.build(),
                        tooltip.apply(point),
                        canvas.position(plot, point.build(), point.value().orElseThrow())))
                .toList();
        return new Picture(source, width, height, "Trend of " + trend.key().label(), spots);
    }

    private static void addLines(Lines lines, Trend trend) {
        XYSeries value = Lines.series("Result");
        XYSeries dots = Lines.series("Builds");
        XYSeries failed = Lines.series("Failed");
        for (TrendPoint point : trend.points()) {
            value.add(point.build(), boxed(point.value()));
            point.value()
                    .ifPresent(number -> (point.verdict() == Verdict.FAIL ? failed : dots).add(point.build(), number));
        }
        lines.line(steps("Threshold", trend, TrendPoint::threshold), Canvas.AMBER, Canvas.DASHED, true);
        lines.line(steps("Margin", trend, TrendPoint::limit), Canvas.AMBER, Canvas.DOTTED, true);
        lines.line(value, Canvas.BLUE, Canvas.SOLID, true);
        if (trend.points().size() <= MOST_DOTS) {
            lines.marks(dots, Canvas.BLUE, new Ellipse2D.Double(-3.5, -3.5, 7, 7), false);
        }
        lines.marks(failed, Canvas.RED, ShapeUtils.createDiagonalCross(4, 1.1f), true);
    }

    /** A level for each build, so that an approval shows as a step. */
    private static XYSeries steps(String name, Trend trend, Function<TrendPoint, OptionalDouble> level) {
        XYSeries series = Lines.series(name);
        for (TrendPoint point : trend.points()) {
            OptionalDouble height = level.apply(point);
            if (height.isPresent() || !series.isEmpty()) {
                series.add(point.build() - 0.5, boxed(height));
                series.add(point.build() + 0.5, boxed(height));
            }
        }
        return series;
    }

    private static void fit(NumberAxis axis, Range data) {
        if (data != null) {
            double span = Math.max(data.getLength() * 1.3, Math.abs(data.getCentralValue()) * LEAST_SPAN);
            axis.setRangeAboutValue(data.getCentralValue(), span > 0 ? span : 1);
        }
    }

    /** JFreeChart leaves a gap at null. */
    private static Double boxed(OptionalDouble value) {
        return value.isPresent() ? Double.valueOf(value.getAsDouble()) : null;
    }
}
