package io.jenkins.plugins.devicebenchmark.runner.lab;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;

/** A stand-in for a benchmark whose right answer is known. */
final class Counting {
    private Counting() {}

    static Series series(double... samples) {
        return Series.of(SeriesKey.of("test", "count"), Metric.samples("units", Direction.HIGHER), Run.of(samples));
    }
}
