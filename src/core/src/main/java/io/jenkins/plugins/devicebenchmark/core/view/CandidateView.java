package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.threshold.Artifact;
import java.util.List;
import java.util.Optional;

/**
 * A candidate beside the threshold that it would replace.
 *
 * @param change how the threshold would move
 */
public record CandidateView(SeriesKey key, String current, String candidate, String change, int runs) {
    /** How many runs make a good threshold. */
    public static final int RECOMMENDED_RUNS = 5;

    /** The candidates of several builds, pooled as approving them together would pool them. */
    public static List<CandidateView> of(List<Artifact> candidates, Thresholds inForce) {
        List<Results> parts = candidates.stream()
                .map(artifact -> Results.of(artifact.thresholds().all().stream()
                        .map(Threshold::reference)
                        .toList()))
                .toList();
        return Results.merge(parts).series().stream()
                .map(series -> of(series, inForce.find(series.key())))
                .toList();
    }

    private static CandidateView of(Series series, Optional<Threshold> current) {
        Metric metric = series.metric();
        double value = series.value().orElseThrow();
        String change = current.map(threshold -> metric.kind() == Kind.SYSTEM_LOAD
                        ? value - threshold.value()
                        : 100 * (value / threshold.value() - 1))
                .filter(Double::isFinite)
                .map(amount -> Figures.change(amount, metric.kind()))
                .orElse(Figures.NONE);
        return new CandidateView(
                series.key(),
                current.map(threshold -> Figures.quantity(
                                threshold.value(),
                                threshold.reference().metric().unit()))
                        .orElse(Figures.NONE),
                Figures.quantity(value, metric.unit()),
                change,
                series.runs().size());
    }

    public boolean fewRuns() {
        return runs < RECOMMENDED_RUNS;
    }
}
