package io.jenkins.plugins.devicebenchmark.core.chart;

import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.XYPlot;

/** A sentence in the place of a chart, where a page asks for an image of what has no samples. */
public final class Notice {
    private Notice() {}

    public static Picture of(String sentence) {
        return Canvas.ifPossible(() -> {
            NumberAxis none = new NumberAxis();
            none.setVisible(false);
            XYPlot plot = new XYPlot(null, none, null, null);
            plot.setDomainGridlinesVisible(false);
            plot.setNoDataMessage(sentence);
            plot.setNoDataMessageFont(Canvas.FONT);
            plot.setNoDataMessagePaint(Canvas.TEXT);
            return new Canvas(860, 60).picture(plot, sentence);
        });
    }
}
