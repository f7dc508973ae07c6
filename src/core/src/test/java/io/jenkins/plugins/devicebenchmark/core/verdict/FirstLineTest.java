package io.jenkins.plugins.devicebenchmark.core.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.jenkins.plugins.devicebenchmark.core.archive.Merger;
import io.jenkins.plugins.devicebenchmark.core.checks.BuildChecks;
import io.jenkins.plugins.devicebenchmark.core.export.JUnitXml;
import io.jenkins.plugins.devicebenchmark.core.export.Markdown;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.history.Builds;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Budget;
import io.jenkins.plugins.devicebenchmark.core.model.Budgets;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Drawing;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Mute;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.Polarity;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Provisos;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.model.Surroundings;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Option;
import io.jenkins.plugins.devicebenchmark.core.options.PairOptions;
import io.jenkins.plugins.devicebenchmark.core.options.ReadingOptions;
import io.jenkins.plugins.devicebenchmark.core.options.RunOptions;
import io.jenkins.plugins.devicebenchmark.core.options.VerdictOptions;
import io.jenkins.plugins.devicebenchmark.core.report.CallReports;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Wherever people read a verdict, its first line says what happened and what to do, and the statistics come after. */
class FirstLineTest {
    private static final SeriesKey KEY = SeriesKey.of("bench", "a");
    private static final Metric MILLIS = Metric.samples("ms", Direction.LOWER);
    private static final String SUBJECT = Digest.of("a subject");
    private static final String STATISTICS =
            "(?s).*(Phase \\d|Sign Test|p [=<] |alpha|interval|the margin is|\\d+ of \\d+).*";
    private static final String FIND = "Find the change that caused it";
    private static final String MORE_RUNS = "raise --runs or --rerun-budget";
    private static final Series APPROVED = runs(5, 100).withFacts(Map.of("os", "15", Series.SUBJECT, SUBJECT));
    private static final Thresholds THRESHOLDS = Thresholds.of(List.of(Threshold.of(APPROVED)));
    private static final Judge JUDGE = new Judge(Rule.DEFAULT, THRESHOLDS);

    private static Run run(double millis, double yardstick) {
        return Run.of(IntStream.range(0, 20)
                        .mapToDouble(at -> millis * (1 + at / 1e4))
                        .toArray())
                .withSurroundings(new Surroundings(OptionalDouble.of(0), false, OptionalDouble.of(yardstick)));
    }

    private static Series of(List<Run> runs) {
        return Series.of(KEY, MILLIS).withRuns(runs);
    }

    private static Series runs(int count, double millis) {
        return of(Collections.nCopies(count, run(millis, 10)));
    }

    private static Pair pair(Run candidate, double control) {
        return new Pair(candidate, run(control, 10), false, 2);
    }

    /** @param level of both sides' five runs at full length */
    private static Series paired(double level, int pairs, IntFunction<Pair> made) {
        Series series = runs(5, level);
        return series.withControl(new Control(
                "old",
                Optional.of(SUBJECT),
                series.runs(),
                2,
                IntStream.range(0, pairs).mapToObj(made).toList()));
    }

    private static Series paired(double level, int pairs, double candidate) {
        return paired(level, pairs, round -> pair(run(candidate, 10), level));
    }

    private static Series stalling(int stalls) {
        return paired(
                100,
                30,
                round -> pair(round < stalls ? Run.of(100, 100, 900, 100).withFigure(100) : run(100, 10), 100));
    }

    private static Judge budget(String limit) {
        return new Judge(Rule.DEFAULT, THRESHOLDS.withBudgets(new Budgets(Map.of(KEY, List.of(Budget.parse(limit))))));
    }

    private static Judge against(Series approved) {
        return new Judge(Rule.DEFAULT, Thresholds.of(List.of(Threshold.of(approved))));
    }

    private static Judge after(int builds, double millis, double noise) {
        double threshold = APPROVED.value().orElseThrow();
        List<Earlier.Build> earlier = IntStream.rangeClosed(1, builds)
                .mapToObj(number -> new Earlier.Build(number, millis + number / 100.0, threshold, "", true))
                .toList();
        return JUDGE.after(new Earlier(Map.of(KEY, new Earlier.Past("ms", earlier, List.of(), noise))));
    }

    private static Judge muting(Series approved) {
        Mute mute = new Mute(LocalDate.of(2030, 1, 15), "ada", "Flaky");
        return new Judge(
                Rule.DEFAULT,
                Thresholds.of(List.of(Threshold.of(approved)))
                        .withProvisos(new Provisos(Map.of(KEY, mute), Map.of(), Map.of())));
    }

    private static Series drawing(double millis, int pixels) {
        return Builds.drawn(runs(5, millis), Builds.drawing(pixels, 100));
    }

    private static Series exact(double... figures) {
        return of(List.of(Run.of(figures))).withExact(true);
    }

    static Stream<Arguments> failures() {
        return Stream.of(
                arguments("It is 30.0% slower than the threshold.", FIND, JUDGE, runs(5, 130)),
                arguments("It is 10.0% slower than the control.", FIND, JUDGE, paired(100, 30, 110)),
                arguments("It is mostly as fast as the control, but it stalls", FIND, JUDGE, stalling(14)),
                arguments("It is 1.0% slower than the threshold.", FIND, against(exact(100)), exact(101)),
                arguments("100.1 ms breaks its budget", "have the budget changed", budget("under 90 ms"), runs(5, 100)),
                arguments("It is 8.0% slower than the threshold.", FIND, after(8, 108, 0), runs(1, 108)),
                arguments(
                        "It is 30.0% slower",
                        "has a new OS build", JUDGE, runs(5, 130).withFacts(Map.of("os", "16"))));
    }

    static Stream<Arguments> undecidedAgainstRuns() {
        Series all = drawing(100, Drawing.SIDE * Drawing.SIDE);
        return Stream.of(
                arguments("It looks worse than the threshold, but too few runs", MORE_RUNS, JUDGE, runs(1, 108)),
                arguments(
                        "Some of its runs are worse",
                        MORE_RUNS,
                        JUDGE,
                        runs(2, 130).plusRuns(runs(3, 100).runs())),
                arguments(
                        "Some runs that read worse",
                        "Raise the benchmark's iterations",
                        JUDGE,
                        runs(1, 100).plusRuns(List.of(Run.of(140)))),
                arguments(
                        "The device's speed or load has changed",
                        "--control approved",
                        JUDGE,
                        of(Collections.nCopies(5, run(130, 13)))),
                arguments(
                        "It looks worse than the threshold, but the series is too unsteady",
                        "Build again",
                        after(0, 0, 10),
                        runs(1, 125)),
                arguments("This build would pass alone", FIND, after(20, 102.4, 0), runs(1, 101.4)),
                arguments("The series is meant to be exact", "Give it a margin", against(exact(100)), exact(99, 101)),
                arguments(
                        "The budget 'p99.9 under 200 ms' is undecided",
                        "Measure more",
                        budget("p99.9 under 200 ms"),
                        runs(5, 100)),
                arguments("It draws another picture", "Fix the driver", against(all), drawing(100, Drawing.SIDE)),
                arguments(
                        "It is muted, but it draws another picture",
                        "Fix the driver",
                        muting(all),
                        drawing(130, Drawing.SIDE)));
    }

    static Stream<Arguments> undecidedAgainstAControl() {
        Series decaying = paired(100, 20, 100).withRuns(List.of(Run.of(100, 100, 130, 140)));
        return Stream.of(
                arguments(
                        "The pairs do not show whether",
                        "s more for pairs, with --pair-budget",
                        JUDGE,
                        paired(100, 6, 110)),
                arguments("It may stall more often", "s more for pairs, with --pair-budget", JUDGE, stalling(8)),
                arguments("It may fall behind", "s more for reruns, with --rerun-budget", JUDGE, decaying),
                arguments("The approved control has itself become much worse", "Find it", JUDGE, paired(200, 20, 200)),
                arguments(
                        "Worse on a new OS",
                        "Check the new OS",
                        JUDGE,
                        paired(115, 20, 115).withFacts(Map.of("os", "16"))),
                arguments("It was not compared", "a higher --pair-budget", JUDGE, paired(100, 0, 100)));
    }

    static Stream<Arguments> others() {
        Series none = of(List.of());
        return Stream.of(
                arguments(
                        "Lab fault: A1 is hot.",
                        "Cool it.",
                        JUDGE,
                        none.withProblem(Problem.labFault("A1 is hot. Cool it."))),
                arguments(
                        "Error: it crashed.",
                        "Fix it.",
                        JUDGE,
                        none.withProblem(Problem.error("it crashed. Fix it.\nIts output"))),
                arguments("Missing: it has a threshold", "Measure it", JUDGE, none.withProblem(Problem.GONE)),
                arguments(
                        "The control's problem: it is gone.",
                        "Approve.",
                        JUDGE,
                        none.withProblem(Problem.ofControl("it is gone. Approve."))),
                arguments("Too few samples", "Measure it again", JUDGE, none),
                arguments("It reads 0 ms", "Fix it", JUDGE, runs(5, 0)),
                arguments(
                        "It differs from its threshold",
                        "--higher or --lower",
                        JUDGE,
                        runs(5, 130).withFacts(Map.of(Polarity.FACT, Polarity.GUESSED))),
                arguments("It is much better than the threshold.", "approve it", JUDGE, runs(5, 50)),
                arguments("It is much better than the control.", "approve it", JUDGE, paired(100, 30, 50)),
                arguments("Muted until 2030-01-15 by ada", "It would have failed.", muting(APPROVED), runs(5, 130)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"failures", "undecidedAgainstRuns", "undecidedAgainstAControl", "others"})
    void shouldLeadWithWhatHappenedAndWhatToDo(
            String happened, String remedy, Judge judge, Series series, @TempDir Path folder) throws IOException {
        CallReports reports = reports(judge, series);
        Report report = reports.whole();
        String explanation = new SeriesView(report.assessment().series().get(0)).explanation();
        String first = explanation.lines().findFirst().orElseThrow();
        String cell = "| " + Markdown.escape(first) + (explanation.contains("\n") ? "<br>" : " |");

        assertThat(first).startsWith(happened).contains(remedy).endsWith(".").doesNotMatch(STATISTICS);
        assertThat(report.lines().get(1).strip()).as("the log").isEqualTo(first);
        assertThat(Markdown.write(report)).contains(cell);
        assertThat(JUnitXml.write(report).replace("&quot;", "\""))
                .contains((report.assessment().count(Verdict.PASS) > 0 ? "\n" : "message=\"") + first);
        assertThat(new BuildChecks(folder.resolve("checks.json"), Markdown::write)
                        .afterCall(Optional.of(BuildChecks.Request.STANDARD), reports, false, false))
                .singleElement()
                .satisfies(check -> assertThat(check.text()).contains(cell));

        Assessment stored = ResultsJson.readAssessment(
                JsonNode.parse(ResultsJson.write(report.assessment()), "results"), judge::thresholdOf);
        assertThat(new SeriesView(stored.series().get(0)).explanation())
                .as("read back")
                .isEqualTo(explanation);
    }

    @Test
    void shouldTellASeriesWithoutAThresholdHowToGetOne() {
        Report report =
                reports(new Judge(Rule.DEFAULT, Thresholds.NONE), runs(1, 100)).whole();
        assertThat(JUnitXml.write(report))
                .contains(
                        "message=\"No threshold is approved for it under the profile 'bench', so it cannot fail. Approve results");
    }

    @ParameterizedTest
    @CsvSource({"ERROR, an error", "LAB_FAULT, a lab fault"})
    void shouldSayInTheHeadlineWhyASeriesWasNotMeasured(Problem.Cause cause, String words) {
        Series lost = of(List.of()).withProblem(new Problem(cause, "Lost."));
        assertThat(reports(new Judge(Rule.DEFAULT, Thresholds.NONE), lost)
                        .whole()
                        .headline())
                .isEqualTo("Incomplete: 1 inconclusive. 1 series had " + words + ".");
    }

    @Test
    void shouldKeepAReasonThatAnEarlierReleaseStored() {
        Judgement now = JUDGE.judge(runs(1, 108)).judgement();
        String stored = now.details() + " Give it more runs.";
        Judgement then = new Judgement(Verdict.INCONCLUSIVE, stored, now.comparison());

        assertThat(new SeriesView(new JudgedSeries(runs(1, 108), Optional.empty(), then))
                        .explanation()
                        .lines())
                .containsExactly(
                        "It was measured, but can neither pass nor fail. The next line says what would decide it.",
                        stored);
    }

    @ParameterizedTest
    @EnumSource(names = {"FLAGS", "ARGUMENTS"})
    void shouldNameOptionsAsTheReaderGivesThem(Spelling spelling) {
        List<Option<?>> named = List.of(
                PairOptions.PAIR_BUDGET,
                RunOptions.RUNS,
                RunOptions.RERUN_BUDGET,
                LabOptions.LATEST_METHOD,
                ReadingOptions.HIGHER_IS_BETTER,
                ReadingOptions.LOWER_IS_BETTER,
                VerdictOptions.REFERENCE_PROFILE);
        spelling.during(() -> assertThat(String.join(
                        " ",
                        Remedies.pairBudget(),
                        Remedies.moreRuns(),
                        Remedies.approvedControl(),
                        Remedies.approvedMethod(),
                        Remedies.direction(),
                        Remedies.referenceProfile()))
                .contains(named.stream().map(Option::toString).toList())
                .contains(PairOptions.CONTROL.givenAs("approved"))
                .matches(text -> text.contains("--") == (spelling == Spelling.FLAGS)));
    }

    private static CallReports reports(Judge judge, Series series) {
        Merger.Part part = new Merger.Part(List.of(), Results.of(List.of(series)));
        return new CallReports(
                List.of(new CallReports.Step(part, List.of(), CallReports.Relation.FRESH)),
                judge,
                key -> Optional.empty(),
                false,
                Optional.empty(),
                List.of());
    }
}
