package io.jenkins.plugins.devicebenchmark.core.view;

import static io.jenkins.plugins.devicebenchmark.core.history.Builds.judged;
import static io.jenkins.plugins.devicebenchmark.core.history.Builds.series;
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
import io.jenkins.plugins.devicebenchmark.core.export.JUnitXml;
import io.jenkins.plugins.devicebenchmark.core.export.Markdown;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Surroundings;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PairedViewsTest {
    private static SeriesView view(Assessment assessment) {
        return SeriesView.worstFirst(assessment).get(0);
    }

    @Test
    void shouldTellOfPairsWithoutAThresholdAndThatNobodyApprovedTheirControl() {
        Assessment assessment = unjudged(paired("compiler.same", NAMED, 0), paired("compiler.slow", NAMED, 21));
        List<String> lines = Report.of(assessment).lines();

        assertThat(lines.get(0)).isEqualTo("FAIL          compiler.slow: 12.1 ms, control 10 ms");
        assertThat(view(assessment).change()).matches("21\\.0% slower, 20\\.\\d to 2[12]\\.\\d, 41 pairs");
        assertThat(lines.get(1).strip())
                .isEqualTo(
                        "It is 21.0% slower than the control. Find the change that caused it, or approve it if it is intended.");
        assertThat(lines.get(2)).contains("21.0% slower (95% interval 20.0 to 22.0, 41 pairs)", "link");
        assertThat(lines)
                .noneMatch(line -> line.contains("threshold"))
                .endsWith(
                        "Control of 2 series: work 100. It was named in the arguments, so the verdicts rest on no approval.",
                        "Geometric mean of compiler: 10.0% slower, over 2 series.",
                        "Regression: 1 failed, 1 passed.");
    }

    @Test
    void shouldSayWhatTheVerdictsRestOn() {
        Thresholds inForce = thresholds(approved("a"));
        assertThat(Stream.of(
                                judged(inForce, approved("a")),
                                judged(inForce, paired("a", APPROVED, 0)),
                                judged(inForce, paired("a", NAMED, 0)),
                                judged(inForce, paired("a", APPROVED, 0), series("b", 10)))
                        .map(AssessmentView::new))
                .extracting(
                        view -> view.basis("this job"),
                        AssessmentView::referenceHeading,
                        AssessmentView::withoutApproval)
                .containsExactly(
                        tuple("Judged by the thresholds of this job.", "Threshold", 0),
                        tuple("Judged by pairs with the approved control of this job.", "Control", 0),
                        tuple("Judged by pairs with a control.", "Control", 1),
                        tuple(
                                "Judged by the thresholds of this job, and 1 series by pairs with a control.",
                                "Threshold or control",
                                0));
    }

    @Test
    void shouldTakeAMeanOfRatiosOnlyWithinOneSuiteAndProfile() {
        Series load = new Series(
                SeriesKey.of("bench", "system-load.a"),
                Metric.SYSTEM_LOAD,
                List.of(Run.of(10)),
                Optional.empty(),
                Map.of(),
                paired("a", NAMED, 5).control());
        Assessment assessment = unjudged(
                paired("compiler.a", NAMED, 100),
                paired("compiler.b", NAMED, -50),
                paired("compiler.c", NAMED, 0).withProblem(Problem.labFault("lost")),
                paired("a", NAMED, 30).withKey(SeriesKey.of("other", "compiler.a")),
                paired("latency.a", NAMED, 30),
                load,
                load.withKey(SeriesKey.of("bench", "system-load.b")));
        assertThat(new AssessmentView(assessment).notes())
                .filteredOn(note -> note.startsWith("Geometric"))
                .containsExactly("Geometric mean of compiler on bench: 0.0% slower, over 2 of its 3 series.");
    }

    @Test
    void shouldShowTheControlsProblemAsItsOwnAndLeaveTheCandidateApprovable() {
        Assessment assessment =
                judged(thresholds(series("a", 10)), series("a", 20).withProblem(Problem.ofControl("it crashed.")));
        assertThat(Report.of(assessment).lines())
                .startsWith("INCONCLUSIVE  a: 20 ms")
                .anyMatch(line -> line.startsWith(
                        "The control had a problem in 1 series. That is neither a regression nor a pass. Fix"));
        assertThat(view(assessment).change()).isEqualTo(Figures.NONE);
        assertThat(new AssessmentView(assessment).basis("this job")).doesNotContain("Judged");
        assertThat(view(assessment).approvable()).isTrue();
        assertThat(JUnitXml.write(Report.of(assessment))).contains("<error type=\"control\"", "failures=\"0\"");
    }

    @Test
    void shouldShowAStoredVerdictAsItWasStored() {
        Judgement stored = new Judgement(
                Verdict.PASS,
                "An earlier rule passed it.",
                Optional.of(new Judgement.Comparison(
                        3, 9, false, 2, Map.of("candidateStalls", 3.0, "controlStalls", 1.0, "controlDecays", 1.0))),
                Optional.of(
                        new PairedChange(40, 3, Optional.of(new PairedChange.Interval(1, 4)), Optional.of("compile"))));
        Assessment assessment =
                new Assessment(List.of(new JudgedSeries(paired("a", NAMED, 50), Optional.empty(), stored)), List.of());
        SeriesView view = view(assessment);

        assertThat(view.pictures().get(0).description()).isEqualTo("Pairs of a: 3.0% slower, 1.0 to 4.0, 40 pairs");
        assertThat(List.of(view.margin(), view.phase())).containsExactly("9.0%", "compile");
        assertThat(view.evidence().rows()).contains(List.of("Pairs in which the candidate alone stalled", "3 of 40"));
        assertThat(view.tails())
                .containsExactly(
                        "Stalls: the candidate alone in 3 of 40 pairs, the control alone in 1.",
                        "Fell behind in a full-length run: the candidate alone in 0 of 2 runs, the control alone in 1.");
        assertThat(String.join("\n", Report.of(assessment).lines())).contains(view.tails());
        assertThat(JUnitXml.write(Report.of(assessment))).contains(view.tails());
    }

    @Test
    void shouldListPhasesPairsAndSurroundings() {
        Run busy = Run.of(30)
                .withSurroundings(new Surroundings(
                        OptionalDouble.of(48.26), true, OptionalDouble.empty(), OptionalDouble.of(30)));
        SeriesView view = view(
                judged(thresholds(approved("a")), paired("a", APPROVED, 20, 1.2).plusRuns(List.of(busy))));

        assertThat(view.phases().rows())
                .containsExactly(
                        List.of("compile", "4.8 ms", "4.8 ms", "0 ms"),
                        List.of("link (moved most)", "9.6 ms", "7.2 ms", "+2.4 ms"));
        assertThat(view.pairs().rows())
                .hasSize(41)
                .startsWith(List.of("1", "control", "14.16 ms", "12 ms", "18.0% slower"));
        assertThat(view.runs().rows())
                .extracting(row -> row.subList(4, 6))
                .containsExactly(List.of("2.0%", "8.4 ms"), List.of("48.3% (likely cost 30.0%), disturbed", "-"));
        assertThat(view.controlRuns().rows())
                .singleElement()
                .extracting(row -> row.get(1))
                .isEqualTo("12");
        assertThat(view.statistics().rows()).contains(List.of("Mean", "14.4", "12", "10"));
        assertThat(view.statistics().headings()).containsExactly("ms", "Candidate", "Control", "Threshold");
        assertThat(view.notes())
                .contains(
                        "Approved control: build 1.",
                        "The device's drift since approval: control 20.0% slower, yardstick 20.0% slower.");
        assertThat(view(unjudged(series("a", 1))).runs().headings()).doesNotContain("Yardstick");
    }

    @Test
    void shouldDrawThePairsThatAnAbortLeft() {
        Series cut = Series.of(SeriesKey.of("bench", "a"), Metric.unitRate("frames/s", new Sampling(250, 4)))
                .withControl(NAMED.plusPair(new Pair(Run.of(4, 4), Run.of(5, 5), false, 1)))
                .withProblem(Problem.missing("it was stopped."));
        SeriesView view = view(unjudged(cut));
        assertThat(view.pictures()).singleElement().matches(Picture::drawn);
        assertThat(view.pairs().rows())
                .containsExactly(List.of("1", "candidate", "16 frames/s", "20 frames/s", "25.0% slower"));
    }

    @Test
    void shouldGiveTheSameFiguresInEveryExportAndKeepAControlsNameAsText() {
        Control control = Control.named("<b>@team\n\u001B[8m| *x*" + "y".repeat(500), Optional.empty());
        Assessment assessment = unjudged(paired("compiler.a", control, 21), paired("compiler.b", control, 0));
        String change = view(assessment).change();
        String mean = "Geometric mean of compiler: 10.0% slower, over 2 series.";

        assertThat(Markdown.write(Report.of(assessment)))
                .contains("| Value | Control | Change |", "| 12.1 ms | 10 ms | " + change + " |", mean, "no approval")
                .doesNotContain("<b>", "@team", "\u001B", "*x*");
        assertThat(JUnitXml.write(Report.of(assessment)))
                .contains("21.0% slower (95% interval 20.0 to 22.0, 41 pairs)", mean, "no approval", "skipped=\"0\"")
                .doesNotContain("<b>");
        assertThat(Report.of(assessment).lines())
                .filteredOn(line -> line.contains("@team"))
                .singleElement()
                .asString()
                .doesNotContain("\n", "\u001B")
                .hasSizeLessThan(300);
        JsonNode suite = JsonNode.parse(ResultsJson.write(assessment), "results")
                .get("suites")
                .items()
                .get(0);
        assertThat(suite.get("change").number()).isCloseTo(10, within(1e-9));
    }

    @Test
    void shouldNeverCutOffTheNoteOnAControlThatNobodyApproved() {
        Series[] many = IntStream.range(0, 30)
                .mapToObj(index -> paired(
                        "a" + index, index == 29 ? NAMED : Control.named("build " + index, APPROVED.approved()), 0))
                .toArray(Series[]::new);
        List<String> notes = new AssessmentView(unjudged(many)).notes();
        assertThat(notes).hasSize(8).endsWith("And 23 more controls.");
        assertThat(notes.get(0)).contains("no approval");
    }
}
