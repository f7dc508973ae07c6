package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.history.TrackedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All series of a history, those of the newest build and the worst of them first. */
public final class TrendOverview {
    private final History history;
    private final List<TrackedSeries> series;

    public TrendOverview(History history) {
        this.history = history;
        series = history.series().stream()
                .sorted(Comparator.comparing(
                                (TrackedSeries one) -> -one.latest().build())
                        .thenComparing(one -> one.latest().verdict()))
                .toList();
    }

    /** A series and its newest point. */
    public record Row(SeriesKey key, String verdict, String value, String threshold, int build) {}

    public List<Row> rows() {
        return series.stream()
                .map(one -> new Row(
                        one.key(),
                        Words.of(one.latest().verdict()),
                        Figures.quantity(one.latest().value(), one.metric().unit()),
                        Figures.quantity(one.latest().threshold(), one.metric().unit()),
                        one.latest().build()))
                .toList();
    }

    /** The worst series of each kind in the newest build. */
    public List<TrendView> highlights(int builds) throws IOException {
        Set<Kind> shown = new HashSet<>();
        List<TrendView> views = new ArrayList<>();
        for (TrackedSeries one : series) {
            if (one.latest().build() == series.get(0).latest().build()
                    && shown.add(one.metric().kind())) {
                views.add(new TrendView(history.trend(one, builds), "Build"));
            }
        }
        return views;
    }
}
