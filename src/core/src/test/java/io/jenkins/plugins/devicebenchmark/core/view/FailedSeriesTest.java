package io.jenkins.plugins.devicebenchmark.core.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.jenkins.plugins.devicebenchmark.core.archive.EarlierBuilds;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the pages of a failed series and of a comparison say. */
class FailedSeriesTest {
    private static Series series(String profile, double millis) {
        Run run = Run.of(IntStream.range(-10, 11)
                .mapToDouble(step -> millis * (1 + step / 1e4))
                .toArray());
        return Series.of(
                SeriesKey.of(profile, "a"), Metric.samples("ms", Direction.LOWER), run, run, run, run, run, run);
    }

    private static Assessment assess(List<Series> approved, Series... series) {
        return new Judge(Rule.DEFAULT, Thresholds.candidates(Results.of(approved))).assess(Results.of(List.of(series)));
    }

    private static SeriesView view(Series approved, Series series) {
        return new SeriesView(assess(List.of(approved), series).series().get(0));
    }

    /** @param threshold zero for none */
    private static TrendPoint point(int build, double threshold, Series series) {
        List<Series> approved = threshold == 0 ? List.of() : List.of(series("p", threshold));
        return TrendPoint.of(
                build, Instant.EPOCH, assess(approved, series).series().get(0));
    }

    private static Side side(String name, Assessment assessment, String profile) {
        return new Side(name, assessment, List.of(), Optional.ofNullable(profile));
    }

    @Test
    void shouldSayHowMuchAndHowSurelyInWords() {
        SeriesView slower = view(series("p", 10), series("p", 12));
        assertThat(slower.shortfall().headline()).isEqualTo("20.0% slower than the threshold");
        assertThat(slower.shortfall().certainty())
                .matches("6 of 6 runs are worse, with a p-value of .* in the best of them\\.");
        assertThat(slower.evidence().rows())
                .contains(
                        List.of("Decided by", "Phase 2, the Sign Test"),
                        List.of("Runs that are worse than the threshold", "6 of 6"),
                        List.of("The worst value within the margin", "10.15 ms"))
                .allMatch(row -> row.get(0).contains(" "));
        assertThat(view(series("p", 10), series("p", 10)).shortfall().headline())
                .isEmpty();
    }

    @Test
    void shouldNotCallTheFallOfARateItsSlowdown() {
        Function<Double, Series> rate = value -> Series.of(
                SeriesKey.of("p", "a"),
                Metric.samples("fps", Direction.HIGHER),
                series("p", value).runs().toArray(Run[]::new));

        assertThat(view(rate.apply(60.0), rate.apply(42.0)).shortfall().headline())
                .isEqualTo("30.0% short of the threshold");
    }

    @Test
    void shouldSayWhatHappenedAndWhatToDoBeforeTheStatistics() {
        SeriesView slower = view(series("p", 10), series("p", 12));
        assertThat(slower.explanation().lines())
                .containsExactly(
                        "It is 20.0% slower than the threshold. Find the change that caused it, or approve it if it is intended.",
                        slower.reason());

        Series steady = series("p", 10);
        double[] samples = new double[100];
        Arrays.fill(samples, 10);
        Series even = steady.withRuns(Collections.nCopies(6, Run.of(samples)));
        Arrays.fill(samples, 0, 3, 14);
        assertThat(view(even, steady.withRuns(Collections.nCopies(6, Run.of(samples))))
                        .explanation())
                .startsWith("Its value is within the margin, but some of its samples or runs are worse");

        SeriesView same = view(steady, steady);
        assertThat(same.explanation()).isEqualTo(same.reason());
    }

    @Test
    void shouldGiveNoPercentageOfZero() {
        Function<Double, Series> size =
                bytes -> Series.of(SeriesKey.of("p", "size"), Metric.summary("B", Direction.LOWER), Run.of(bytes))
                        .withExact(true);
        SeriesView grown = view(size.apply(0.0), size.apply(48.0));
        assertThat(grown.change()).isEqualTo(grown.shortfall().headline()).isEqualTo("From 0 to 48 B");
        assertThat(grown.shortfall().certainty()).contains("exact");
        assertThat(Difference.between(
                        Results.of(List.of(size.apply(0.0))), Results.of(List.of(size.apply(48.0))), key -> true))
                .extracting(Difference::state, Difference::change)
                .containsExactly(tuple("worse", "From 0 to 48 B"));
        assertThat(PairWords.change(
                        TrendPoint.of(
                                1,
                                Instant.EPOCH,
                                assess(List.of(size.apply(0.0)), size.apply(48.0))
                                        .series()
                                        .get(0)),
                        size.apply(0.0).metric()))
                .isEqualTo("From 0 to 48 B");
        SeriesView noisy = view(series("p", 0), series("p", 48));
        assertThat(noisy.change() + " " + noisy.reason()).doesNotContain("100", "Infinity", "NaN");
    }

    @Test
    void shouldFindTheLastGoodBuildAndTheFirstFailure() {
        Series lost = series("p", 1).withRuns(List.of()).withProblem(Problem.labFault("lost"));
        List<TrendPoint> points = List.of(
                point(1, 0, series("p", 10)),
                point(2, 0, series("p", 12)),
                point(3, 10, lost),
                point(4, 10, series("p", 12)));
        Onset onset = Onset.of(points, point(5, 10, series("p", 12)), Direction.LOWER);
        assertThat(onset.lastGood()).contains(points.get(0));
        assertThat(onset.firstFailure().build()).isEqualTo(4);
        assertThat(String.join(" ", onset.notes())).contains("failed in 2 builds", "2 builds between");

        Onset tightened =
                Onset.of(List.of(point(1, 12, series("p", 12))), point(2, 10, series("p", 12)), Direction.LOWER);
        assertThat(tightened.isNew()).isTrue();
        assertThat(tightened.notes()).singleElement().asString().endsWith("where it was 12 ms.");
        assertThat(Onset.of(points.subList(1, 4), onset.now(), Direction.LOWER).lastGood())
                .isEmpty();
    }

    @Test
    void shouldCompareFromTheLastGoodBuild(@TempDir Path builds) throws IOException {
        List<Series> approved = List.of(series("p", 10));
        Map<Integer, Assessment> all = Map.of(
                1, assess(approved, series("p", 20)),
                2, assess(approved, series("p", 10)),
                3, assess(approved),
                5, assess(approved, series("p", 20)));
        for (Map.Entry<Integer, Assessment> one : all.entrySet()) {
            TextFiles.write(builds.resolve(one.getKey() + "/results.json"), ResultsJson.write(one.getValue()));
        }
        TextFiles.write(builds.resolve("6/results.json"), "{\"formatVer");
        assertThat(Stream.of(7, 2, 1)
                        .map(build -> new EarlierBuilds(build, number -> builds.resolve("" + number)).base()))
                .containsExactly(
                        Optional.of(new EarlierBuilds.Base(2, true)),
                        Optional.of(new EarlierBuilds.Base(1, false)),
                        Optional.empty());
    }

    @Test
    void shouldCompareTwoProfilesWithWhatElseDiffers() {
        Assessment both = assess(
                List.of(),
                series("old", 10).withFacts(Map.of("work", "100", "os", "14", "gl.version", "24.0", "subject", "x")),
                series("new", 8).withFacts(Map.of("os", "15", "model", "Pixel", "gl.version", "24.1", "work", "100")));
        Comparison comparison = new Comparison(side("#1", both, "old"), side("#1", both, "new"));
        assertThat(comparison.listing().rows()).extracting(Difference::change).containsExactly("-20.0%");
        assertThat(comparison.circumstances())
                .isEqualTo(new Table(
                        List.of("What", "#1, old", "#1, new"),
                        List.of(
                                List.of("Driver: gl.version", "24.0", "24.1"),
                                List.of("OS: os", "14", "15"),
                                List.of("Device: model", "-", "Pixel"))));
        assertThat(new Comparison(side("#1", both, null), side("#1", both, null))
                        .listing()
                        .rows())
                .hasSize(2);
        assertThatThrownBy(() -> side("#1", both, "other"))
                .hasMessageContaining("'other'")
                .hasMessageContaining("new, old");
        assertThat(new AssessmentView(both).basis("this job")).startsWith("No thresholds yet");
    }

    @Test
    void shouldSayInTextWhatTheChartsShow() {
        Function<Double, Series> compiled = link -> Series.of(
                SeriesKey.of("p", "compiler.a"),
                Metric.COMPILER,
                new Run(Samples.of(link + 1), Map.of("link", Samples.of(link)), Map.of()));
        assertThat(view(compiled.apply(2.0), compiled.apply(5.0)).phases().rows())
                .containsExactly(List.of("link", "5 ms", "2 ms", "+3 ms"));
        assertThat(Difference.between(
                        Results.of(List.of(compiled.apply(2.0))),
                        Results.of(List.of(compiled.apply(5.0))),
                        key -> true))
                .extracting(Difference::phases)
                .containsExactly("Phases: link from 2 ms to 5 ms.");
        assertThat(view(series("p", 10), series("p", 12)).pictures().get(0).description())
                .contains("Test: 12 ms, with 126 samples from 11.99 to 12.01 ms.", "Threshold: 10 ms");
        Series decaying = Series.of(
                SeriesKey.of("p", "rate"), Metric.unitRate("frames/s", new Sampling(1000, 1)), Run.of(1, 60, 30, 40));
        assertThat(view(decaying, decaying).pictures().get(0).description())
                .contains("Test: from 60 after the warm-up to 40 frames/s at the end, and lowest in second 3, at 30.");
    }
}
