package io.jenkins.plugins.devicebenchmark.core.chart;

import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.util.OptionalDouble;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The lines and marks of a plot. Each differs from the others in stroke or shape, not in colour alone. */
final class Lines {
    private final XYSeriesCollection dataset = new XYSeriesCollection();
    private final XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(false, false);

    Lines(XYPlot plot) {
        renderer.setDrawSeriesLineAsPath(true);
        renderer.setLegendLine(new Line2D.Double(-10, 0, 10, 0));
        plot.setDataset(dataset);
        plot.setRenderer(renderer);
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    }

    /** A series that keeps its points in the order given. */
    static XYSeries series(String name) {
        return new XYSeries(name, false, true);
    }

    /** Adds a stroke from one height to another, which joins no other. */
    static void upright(XYSeries series, double x, double from, double to) {
        series.add(x, from, false);
        series.add(x, to, false);
        series.add(x, null, false);
    }

    /** JFreeChart leaves a gap at null. */
    static Double orGap(OptionalDouble value) {
        return value.isPresent() ? Double.valueOf(value.getAsDouble()) : null;
    }

    static Shape dot(double radius) {
        return new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
    }

    static Shape ring(double radius) {
        Area ring = new Area(dot(radius));
        ring.subtract(new Area(dot(radius - 1.5)));
        return ring;
    }

    static Shape cross(boolean large) {
        return ShapeUtils.createDiagonalCross(large ? 4 : 2.5f, large ? 1.1f : 0.7f);
    }

    /** A line with a mark on each point, so that a point between two gaps is seen too. */
    void markedLine(XYSeries series, Color colour, Stroke stroke, Shape shape, boolean marked) {
        line(series, colour, stroke, true);
        int index = dataset.getSeriesCount() - 1;
        renderer.setSeriesShapesVisible(index, marked);
        renderer.setSeriesShape(index, shape);
    }

    void line(XYSeries series, Color colour, Stroke stroke, boolean inLegend) {
        int index = add(series, colour, inLegend);
        renderer.setSeriesLinesVisible(index, true);
        renderer.setSeriesStroke(index, stroke);
    }

    void marks(XYSeries series, Color colour, Shape shape, boolean inLegend) {
        int index = add(series, colour, inLegend);
        renderer.setSeriesShapesVisible(index, true);
        renderer.setSeriesShape(index, shape);
    }

    private int add(XYSeries series, Color colour, boolean inLegend) {
        int index = dataset.getSeriesCount();
        dataset.addSeries(series);
        renderer.setSeriesPaint(index, colour);
        renderer.setSeriesVisibleInLegend(index, inLegend && !series.isEmpty());
        return index;
    }
}
