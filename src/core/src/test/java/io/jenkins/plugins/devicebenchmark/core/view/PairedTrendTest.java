package io.jenkins.plugins.devicebenchmark.core.view;

import static io.jenkins.plugins.devicebenchmark.core.history.Builds.judged;
import static io.jenkins.plugins.devicebenchmark.core.history.Builds.thresholds;
import static io.jenkins.plugins.devicebenchmark.core.history.Builds.unjudged;
import static io.jenkins.plugins.devicebenchmark.core.history.PairedBuilds.APPROVED;
import static io.jenkins.plugins.devicebenchmark.core.history.PairedBuilds.NAMED;
import static io.jenkins.plugins.devicebenchmark.core.history.PairedBuilds.approved;
import static io.jenkins.plugins.devicebenchmark.core.history.PairedBuilds.paired;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.core.chart.Picture;
import io.jenkins.plugins.devicebenchmark.core.history.BuildRange;
import io.jenkins.plugins.devicebenchmark.core.history.Builds;
import io.jenkins.plugins.devicebenchmark.core.history.Drift;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.history.Trend;
import io.jenkins.plugins.devicebenchmark.core.history.TrendExport;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Surroundings;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairedTrendTest {
    private static final Thresholds IN_FORCE = thresholds(approved("a"));

    @TempDir
    private Path folder;

    private static TrendView trend(IntFunction<Series> ofBuild) {
        List<Assessment> builds = IntStream.rangeClosed(1, 12)
                .mapToObj(build -> judged(IN_FORCE, ofBuild.apply(build)))
                .toList();
        return new TrendView(Trend.through(builds, approved("a")), "Build");
    }

    @Test
    void shouldKeepPairsAndDriftBesideOlderPoints() throws IOException {
        History history = new History(folder);
        Assessment slower = judged(IN_FORCE, paired("a", APPROVED, 10, 1.2));
        history.record(1, Builds.TIME, unjudged(approved("a")));
        history.record(2, Builds.TIME, slower);
        Trend trend = history.trend(history.series().get(0), 5);

        assertThat(trend.points().get(1))
                .isEqualTo(TrendPoint.of(2, Builds.TIME, slower.series().get(0)));
        String change = new SeriesView(slower.series().get(0)).change();
        assertThat(new TrendView(trend, "Build").rows())
                .extracting(TrendView.Row::value, TrendView.Row::control, TrendView.Row::change, TrendView.Row::drift)
                .containsExactly(
                        tuple("13.2 ms", "12 ms", change, "control 20.0% slower, yardstick 20.0% slower"),
                        tuple("10 ms", "-", "-", "-"));
        assertThat(new TrendOverview(history).listing().rows())
                .extracting(TrendOverview.Row::reference, TrendOverview.Row::change)
                .containsExactly(tuple("12 ms", change));
    }

    @Test
    void shouldTakeDriftOnlyFromTheApprovedControlAndItsUneditedRuns() {
        Thresholds edited = Thresholds.of(List.of(new Threshold(approved("a"), 3, OptionalDouble.empty())));
        Control another = Control.named("build 0", Optional.of("6".repeat(64)));
        Function<Control, Drift> drift = control ->
                Drift.of(judged(edited, paired("a", control, 50, 0.9)).series().get(0));

        assertThat(drift.apply(APPROVED).control().orElseThrow()).isCloseTo(-10, within(1e-9));
        assertThat(drift.apply(NAMED).yardstick().orElseThrow()).isCloseTo(-10, within(1e-9));
        assertThat(drift.apply(NAMED).control()).isEmpty();
        assertThat(drift.apply(another).control()).isEmpty();
    }

    @Test
    void shouldTellAShiftOfTheDeviceFromOneOfTheCode() {
        assertThat(trend(build -> paired("a", APPROVED, build % 3 / 10.0, build < 7 ? 1 : 1.2))
                        .shifts())
                .singleElement()
                .asString()
                .startsWith("a and its control have both been worse since build 7");
        assertThat(trend(build -> paired("a", APPROVED, build % 3 / 10.0 + (build < 7 ? 0 : 20)))
                        .shifts())
                .singleElement()
                .asString()
                .startsWith("a has been worse since build 7");
        // Where each build is the next one's control, the control follows a regression one build later.
        assertThat(trend(build -> paired("a", NAMED, build == 7 ? 20 : build % 3 / 10.0, build <= 7 ? 1 : 1.2))
                        .shifts())
                .singleElement()
                .asString()
                .startsWith("a has been worse since build 7");
    }

    @Test
    void shouldCompareABuildFromABusyDeviceOnlyByItsPairs() {
        Run busy = Run.of(25).withSurroundings(new Surroundings(OptionalDouble.of(60), true, OptionalDouble.empty()));
        Assessment quiet = judged(IN_FORCE, paired("a", APPROVED, 10));
        Assessment disturbed = judged(IN_FORCE, paired("a", APPROVED, 0, 2.5).withRuns(List.of(busy)));

        assertThat(Difference.between(quiet.results(), disturbed.results(), key -> true))
                .extracting(Difference::state, Difference::before, Difference::after, Difference::change)
                .containsExactly(tuple("incomparable", "11 ms", "25 ms, disturbed", "-"));
        assertThat(Difference.between(disturbed.results(), quiet.results(), key -> true))
                .allMatch(row -> row.picture("A", "B").drawn())
                .extracting(Difference::state)
                .containsExactly("incomparable");
        assertThat(new Comparison(
                                new Side("A", quiet, List.of(), Optional.empty()),
                                new Side("B", disturbed, List.of(), Optional.empty()))
                        .paired()
                        .rows())
                .containsExactly(List.of(
                        "a",
                        new SeriesView(quiet.series().get(0)).change(),
                        new SeriesView(disturbed.series().get(0)).change()));
        assertThat(Drift.of(disturbed.series().get(0)).disturbed()).isTrue();
    }

    @Test
    void shouldNameEachNewControlAndItsProblems() {
        TrendView view = trend(build -> build == 5
                ? approved("a").withProblem(Problem.ofControl("it is damaged."))
                : paired("a", build < 9 ? APPROVED : NAMED, 0));
        assertThat(view.rows())
                .filteredOn(row -> !row.events().isEmpty())
                .extracting(TrendView.Row::build, TrendView.Row::value, TrendView.Row::events)
                .containsExactly(
                        tuple(
                                9,
                                "10 ms",
                                List.of(
                                        "Control: work 100. It was named in the arguments, so the verdict rests on no approval.")),
                        tuple(5, "10 ms", List.of("The control had a problem")),
                        tuple(1, "10 ms", List.of("Approved control: build 1.")));
    }

    @Test
    void shouldGiveThePairedChangeAndTheDriftPanelsOfTheirOwn() {
        TrendView view = trend(build -> paired("a", APPROVED, 0));
        Picture picture = view.picture(900, 300);
        assertThat(picture.height()).isEqualTo(540);
        assertThat(view.picture(500, 300).height())
                .as("a card, without the drift")
                .isEqualTo(420);
        assertThat(picture.spots())
                .filteredOn(spot -> spot.build() == 3)
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allMatch(spot -> spot.tooltip().matches("Build 3: 10 ms \\(0.0% slower, .*, 41 pairs\\), pass"));
    }

    @Test
    void shouldExportEveryColumnAndKeepAControlsNameAsText() throws IOException {
        History history = new History(folder);
        history.record(
                1, Builds.TIME, judged(IN_FORCE, paired("a", Control.named("=1+1", APPROVED.approved()), 25, 2)));
        TrendExport export = new TrendExport(history, history.series(), BuildRange.DEFAULT);
        StringWriter csv = new StringWriter();
        export.writeCsv(csv);
        List<List<String>> lines =
                csv.toString().lines().map(line -> List.of(line.split(",", -1))).toList();

        assertThat(lines.get(1)).hasSameSizeAs(lines.get(0));
        assertThat(Stream.of(
                                "control",
                                "controlApproved",
                                "controlValue",
                                "pairs",
                                "pairedChange",
                                "phase",
                                "controlDrift",
                                "yardstickDrift")
                        .map(heading -> lines.get(1).get(lines.get(0).indexOf(heading))))
                .containsExactly("\"'=1+1\"", "true", "20", "41", "25", "\"link\"", "100", "100");
    }
}
