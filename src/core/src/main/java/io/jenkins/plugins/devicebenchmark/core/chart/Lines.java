package io.jenkins.plugins.devicebenchmark.core.chart;

import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Line2D;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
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
