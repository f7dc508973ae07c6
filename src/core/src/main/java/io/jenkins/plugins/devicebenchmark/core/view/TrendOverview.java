package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.history.BuildRange;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.history.TrackedSeries;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All series of a history, those of the newest build and the worst of them first. */
public final class TrendOverview {
    private static final int MOST_HIGHLIGHTS = 3;

    private final History history;
    private final List<TrackedSeries> series;

    public TrendOverview(History history) {
        this.history = history;
        series = history.series().stream()
                .sorted(Comparator.comparing(
                                (TrackedSeries one) -> -one.latest().build())
                        .thenComparing(one -> one.latest().verdict())
                        .thenComparingDouble(one -> one.latest().verdict() == Verdict.FAIL ? -sizeOfChange(one) : 0))
                .toList();
    }

    /** A series and its newest point, with the value of the threshold or control that it was held against. */
    public record Row(
            SeriesKey key, String state, boolean noteworthy, String value, String reference, String change, int build)
            implements Listed {}

    /** The number of the newest build, or 0. */
    public int newest() {
        return series.isEmpty() ? 0 : series.get(0).latest().build();
    }

    public Listing<Row> listing() {
        return new Listing<>(series.stream().map(this::row).toList());
    }

    /** The heading over each row's reference. */
    public String referenceHeading() {
        return PairWords.referenceHeading(
                series.stream().filter(one -> one.latest().byControl()).count(), series.size());
    }

    /** The worst series of each kind in the newest build. */
    public List<TrendView> highlights() throws IOException {
        Set<Kind> shown = new HashSet<>();
        List<TrendView> views = new ArrayList<>();
        for (TrackedSeries one : series) {
            if (views.size() < MOST_HIGHLIGHTS
                    && one.latest().build() == newest()
                    && shown.add(one.metric().kind())) {
                views.add(new TrendView(history.trend(one, BuildRange.DEFAULT), "Build"));
            }
        }
        return views;
    }

    private Row row(TrackedSeries one) {
        TrendPoint latest = one.latest();
        return new Row(
                one.key(),
                Words.of(latest.verdict()),
                latest.build() == newest()
                        && (latest.improved() || latest.verdict().compareTo(Verdict.INCONCLUSIVE) <= 0),
                Figures.quantity(latest.value(), one.metric().unit()),
                Figures.quantity(
                        latest.byControl() ? latest.controlValue() : latest.threshold(),
                        one.metric().unit()),
                PairWords.change(latest, one.metric()),
                latest.build());
    }

    private static double sizeOfChange(TrackedSeries one) {
        return Math.abs(one.latest()
                .paired()
                .map(PairedChange::change)
                .orElseGet(() -> one.latest().change(one.metric().kind()).orElse(0)));
    }
}
