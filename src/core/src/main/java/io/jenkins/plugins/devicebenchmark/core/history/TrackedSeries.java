package io.jenkins.plugins.devicebenchmark.core.history;

import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;

/** A series that has a history, with its newest point. */
public record TrackedSeries(SeriesKey key, Metric metric, TrendPoint latest) {}
