package io.jenkins.plugins.devicebenchmark.core.chart;

import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.Range;
import org.jfree.data.xy.XYSeries;

/**
 * The pairs of a series in the order in which they were made. Above are the two sides, which move together when the
 * device drifts. Below is the change in each pair, with the estimate, its interval and the margin.
 *
 * @param change as it was stored with the verdict, as is the margin; empty if the pairs were not judged
 */
public record PairsChart(
        String label, Metric metric, List<Point> pairs, Optional<PairedChange> change, OptionalDouble margin) {
    /** The share of the pairs, at each end, that may lie beyond the scale, so that a stall does not flatten the rest. */
    private static final double OUTLYING = 0.05;

    private static final int MANY_PAIRS = 120;

    /** One pair: each side in the series' unit, and by how much the candidate was worse. */
    public record Point(double candidate, double control, double loss) {}

    public PairsChart {
        pairs = List.copyOf(pairs);
    }

    public Picture picture() {
        return Canvas.ifPossible(() -> {
            CombinedDomainXYPlot stack = Canvas.stack(Canvas.counting("Pair", 1, pairs.size()));
            stack.add(sides(), 2);
            stack.add(losses(), 3);
            return new Canvas(860, 420)
                    .picture(
                            stack,
                            "Pairs of " + label
                                    + change.map(found -> ": " + found.describe(metric))
                                            .orElse(""));
        });
    }

    private XYPlot sides() {
        XYSeries candidate = Lines.series("Candidate");
        XYSeries control = Lines.series("Control");
        XYSeries ties = Lines.series("Pairs");
        for (int number = 1; number <= pairs.size(); number++) {
            Point pair = pairs.get(number - 1);
            candidate.add(number, pair.candidate(), false);
            control.add(number, pair.control(), false);
            Lines.upright(ties, number, pair.candidate(), pair.control());
        }
        NumberAxis values = Canvas.axis(metric.unit());
        XYPlot panel = Canvas.panel(values);
        Lines lines = new Lines(panel);
        lines.line(ties, Canvas.faint(Canvas.TEXT, 0x80), Canvas.THIN, false);
        lines.marks(control, Canvas.AMBER, ShapeUtils.createDiamond(radius() + 0.8f), true);
        lines.marks(candidate, Canvas.BLUE, Lines.dot(radius()), true);
        Canvas.fit(values, panel.getDataRange(values));
        return panel;
    }

    private XYPlot losses() {
        Range scale = scale();
        XYSeries within = Lines.series("Change in one pair");
        XYSeries beyond = Lines.series("Beyond the scale");
        for (int number = 1; number <= pairs.size(); number++) {
            double loss = pairs.get(number - 1).loss();
            (scale.contains(loss) ? within : beyond).add(number, scale.constrain(loss), false);
        }
        NumberAxis axis = Canvas.lossAxis(metric);
        axis.setRange(Range.expand(scale, 0.08, 0.08));
        XYPlot panel = Canvas.panel(axis);
        Canvas.zeroLine(panel);
        Lines lines = new Lines(panel);
        margin.ifPresent(height -> lines.line(level("Margin", height), Canvas.AMBER, Canvas.DASHED, true));
        change.ifPresent(found -> {
            String name = found.interval().isPresent() ? "Median, with its interval" : "Median";
            lines.line(level(name, found.change()), Canvas.TEAL, Canvas.SOLID, true);
            found.interval().ifPresent(bounds -> {
                IntervalMarker band = new IntervalMarker(bounds.low(), bounds.high(), Canvas.faint(Canvas.TEAL, 0x40));
                band.setOutlinePaint(null);
                panel.addRangeMarker(band, Layer.BACKGROUND);
            });
        });
        lines.marks(within, Canvas.PURPLE, Lines.ring(radius() + 0.5), true);
        lines.marks(beyond, Canvas.PURPLE, ShapeUtils.createUpTriangle(4), true);
        return panel;
    }

    /** Takes in no change, the margin, the interval and every pair that is not far from the others. */
    private Range scale() {
        double[] sorted = pairs.stream().mapToDouble(Point::loss).sorted().toArray();
        int outlying = (int) (OUTLYING * sorted.length);
        Range usual = new Range(
                Math.min(-1, sorted[outlying]),
                Math.max(Math.max(1, margin.orElse(0)), sorted[sorted.length - 1 - outlying]));
        Range near = Range.expand(usual, 1, 1);
        Range scale = usual;
        for (double loss : sorted) {
            scale = near.contains(loss) ? Range.expandToInclude(scale, loss) : scale;
        }
        return scale;
    }

    private XYSeries level(String name, double height) {
        XYSeries line = Lines.series(name);
        line.add(0, height);
        line.add(2.0 * pairs.size(), height);
        return line;
    }

    private float radius() {
        return pairs.size() > MANY_PAIRS ? 2 : 3;
    }
}
