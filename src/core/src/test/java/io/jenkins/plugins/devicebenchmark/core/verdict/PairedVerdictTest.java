package io.jenkins.plugins.devicebenchmark.core.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Outcome;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Surroundings;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PairedVerdictTest {
    private static final SeriesKey KEY = SeriesKey.of("phone", "decode");
    private static final Metric MILLIS = Metric.samples("ms", Direction.LOWER);
    private static final Metric RATE = Metric.unitRate("frames/s", new Sampling(100, 0));
    private static final Judge JUDGE = new Judge(Rule.DEFAULT, Thresholds.NONE);
    private static final Run STEADY = Run.of(100, 100, 100, 100);

    /** The counts are the first at which the mean of (2p)^n over the four coins reaches 40, 125 and 50,000. */
    @ParameterizedTest
    @CsvSource({"100, 1, PASS, 8", "110, 1, FAIL, 10", "110, 400, FAIL, 19", "80, 400, PASS, 8"})
    void shouldStopAsSoonAsTheSignsAreEnough(double millis, int among, Verdict verdict, int pairs) {
        Judgement judgement = play(JUDGE, among, 500, round -> pair(millis, 100));

        assertThat(judgement.verdict()).isEqualTo(verdict);
        assertThat(judgement.paired().orElseThrow().pairs()).isEqualTo(pairs);
        assertThat(judgement.paired().orElseThrow().change()).isCloseTo(millis - 100, within(1e-9));
    }

    @Test
    void shouldNotStopOnAPassWhileTheEstimateIsAboveTheMargin() {
        IntFunction<Pair> threePercent = round -> pair(103, 100);

        assertThat(play(JUDGE, 400, 500, threePercent).verdict()).isEqualTo(Verdict.FAIL);
        assertThat(play(JUDGE, 400, 12, threePercent).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void shouldSayHowMuchTimeADecisionWouldTake() {
        Judgement judgement = play(JUDGE, 1, 6, round -> pair(110, 100));

        assertThat(judgement.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(judgement.reason())
                .containsPattern("10.0% slower \\(6 pairs\\).* about \\d+ s more, for \\d+ more pairs");
    }

    @Test
    void shouldCallTheSameSlowdownOfARateByTheSameNumber() {
        Series series = series(RATE, 20, round -> pair(100 / 1.1, 100));

        Judgement judgement = JUDGE.judge(series).judgement();

        assertThat(judgement.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(judgement.reason()).contains("10.0% slower (95% interval 10.0 to 10.0, 20 pairs)");
    }

    @Test
    void shouldJudgeSystemLoadInPoints() {
        assertThat(JUDGE.judge(series(Metric.SYSTEM_LOAD, 20, round -> pair(3, 2)))
                        .verdict())
                .isEqualTo(Verdict.PASS);
        assertThat(JUDGE.judge(series(Metric.SYSTEM_LOAD, 20, round -> pair(28, 25)))
                        .judgement()
                        .reason())
                .contains("3.0 points heavier", "beyond");
    }

    @Test
    void shouldApplyAnEditedMargin() {
        Threshold wide = new Threshold(Series.of(KEY, MILLIS, STEADY), 1, OptionalDouble.of(12));
        Judge judge = new Judge(Rule.DEFAULT, Thresholds.of(List.of(wide)));

        assertThat(play(judge, 1, 500, round -> pair(110, 100)).verdict()).isEqualTo(Verdict.PASS);
        assertThat(play(judge, 1, 500, round -> pair(118, 100)).reason())
                .contains("beyond the margin of 12.0%, as edited");
    }

    /**
     * In a random order, a series that is slower by the very margin is worse than that in each pair as often as not,
     * whatever the device does. So the chance that it ever fails can be worked out, over all 2^150 courses.
     */
    @ParameterizedTest
    @ValueSource(ints = {1, 16, 400})
    void shouldFailAtMostOneBuildInAHundredWhateverItsSize(int seriesInBuild) {
        double[] goingOn = {1};
        double failed = 0;
        int failingFrom = 0;
        for (int pairs = 1; pairs <= 150; pairs++) {
            while (failingFrom <= pairs && !fails(failingFrom, pairs, seriesInBuild)) {
                failingFrom++;
            }
            double[] next = new double[pairs + 1];
            for (int worse = 0; worse <= pairs; worse++) {
                double chance = ((worse < pairs ? goingOn[worse] : 0) + (worse > 0 ? goingOn[worse - 1] : 0)) / 2;
                next[worse] = worse < failingFrom ? chance : 0;
                failed += chance - next[worse];
            }
            goingOn = next;
        }

        assertThat(failed * seriesInBuild).isBetween(0.002, 0.008);
    }

    private static boolean fails(int worse, int pairs, int among) {
        Series series = series(MILLIS, pairs, round -> pair(round < worse ? 102 : 101, 100));
        return JUDGE.judge(series, among).verdict() == Verdict.FAIL;
    }

    @Test
    void shouldShareTheBudgetAmongTheSeriesOfTheResults() {
        Series barely = series(MILLIS, 10, round -> pair(110, 100));
        List<Series> many = IntStream.range(0, 400)
                .mapToObj(index -> barely.withKey(SeriesKey.of("phone", "case" + index)))
                .toList();

        assertThat(JUDGE.assess(Results.of(List.of(barely))).outcome()).isEqualTo(Outcome.REGRESSED);
        assertThat(JUDGE.assess(Results.of(many)).outcome()).isEqualTo(Outcome.INCOMPLETE);
    }

    @Test
    void shouldFailAStallThatLeavesTheTypicalPairAlone() {
        Run stalled = Run.of(100, 100, 900, 100).withFigure(100);

        Judgement judgement =
                play(JUDGE, 1, 500, round -> new Pair(round % 5 == 4 ? stalled : STEADY, STEADY, false, 1));

        assertThat(judgement.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(judgement.reason()).contains("0.0% slower", "it stalls", "the control in 0");
    }

    @ParameterizedTest
    @ValueSource(doubles = {40, 180})
    void shouldNotCallASideThatIsSlowerThroughoutStalled(double millis) {
        assertThat(play(JUDGE, 1, 500, round -> pair(millis, 100))
                        .comparison()
                        .orElseThrow()
                        .evidence())
                .containsEntry("candidateStalls", 0.0)
                .containsEntry("controlStalls", 0.0);
    }

    @Test
    void shouldPassStallsThatBothSidesHave() {
        Run stalled = Run.of(100, 100, 900, 100).withFigure(100);

        Judgement judgement = play(
                JUDGE,
                1,
                500,
                round -> new Pair(round % 6 == 0 ? stalled : STEADY, round % 6 == 3 ? stalled : STEADY, false, 1));

        assertThat(judgement.verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void shouldNeverPassARateThatDecaysAfterTheShortHalves() {
        Run decaying = Run.of(100, 100, 80, 60);
        Series series = series(RATE, 20, round -> pair(100, 100)).withRuns(List.of(decaying));
        assertThat(JUDGE.judge(series).verdict()).isEqualTo(Verdict.INCONCLUSIVE);

        while (JUDGE.need(series, 1).run()) {
            series = series.plusRuns(List.of(decaying))
                    .withControl(series.control().orElseThrow().plusRun(STEADY, 2));
        }

        assertThat(JUDGE.judge(series).judgement().reason()).contains("at full length it decays");
        assertThat(JUDGE.judge(series).verdict()).isEqualTo(Verdict.FAIL);
    }

    @ParameterizedTest
    @CsvSource({"120, false, PASS", "200, false, INCONCLUSIVE", "200, true, PASS"})
    void shouldDoubtOnlyALargeLossInACompilersUndisturbedRun(double millis, boolean disturbed, Verdict verdict) {
        Series series =
                series(Metric.COMPILER, 20, round -> pair(100, 100)).withRuns(List.of(watched(millis, disturbed, 10)));

        assertThat(JUDGE.judge(series).verdict()).isEqualTo(verdict);
    }

    @Test
    void shouldNeverPassALossInAPhaseThatTheHalvesDoNotReach() {
        Series series = series(RATE, 20, round -> pair(50, 50)).withRuns(List.of(Run.of(50, 55, 55, 55)));
        Control control = series.control().orElseThrow();
        series = series.withControl(
                new Control(control.name(), Optional.empty(), List.of(Run.of(50, 95, 95, 95)), 2, control.pairs()));

        assertThat(JUDGE.judge(series).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(JUDGE.need(series, 1)).isEqualTo(Need.RUN);
    }

    @ParameterizedTest
    @CsvSource({
        "200, false, 10, INCONCLUSIVE, 5",
        "115, false, 10, PASS, 1",
        "200, true, 10, PASS, 1",
        "200, false, 20, PASS, 1"
    })
    void shouldHoldAnApprovedControlAgainstItsStoredRuns(
            double millis, boolean disturbed, double yardstick, Verdict verdict, int runs) {
        Series approved = Series.of(KEY, MILLIS, watched(100, false, 10))
                .withFacts(Map.of(Series.SUBJECT, Digest.of("a subject")));
        Judge judge = new Judge(Rule.DEFAULT, Thresholds.of(List.of(Threshold.of(approved))));
        Run today = watched(millis, disturbed, yardstick);
        Control control = Control.named("the approved one", Optional.of(Digest.of("a subject")));
        for (int round = 0; round < 10; round++) {
            control = control.plusPair(pair(millis, millis));
        }
        Series series = Series.of(KEY, MILLIS).withControl(control);

        do {
            series = series.plusRuns(List.of(today))
                    .withControl(series.control().orElseThrow().plusRun(today, 2));
            assertThat(judge.judge(series).judgement().reason().contains("too few reruns"))
                    .isEqualTo(series.runs().size() < runs);
        } while (judge.need(series, 1).run());

        assertThat(series.runs()).hasSize(runs);
        assertThat(judge.judge(series).verdict()).isEqualTo(verdict);
        assertThat(judge.judge(series).judgement().reason().contains("outside the subject"))
                .isEqualTo(runs > 1);
    }

    @Test
    void shouldNeitherPassNorFailWithAControlsProblem() {
        for (double millis : new double[] {100, 150}) {
            Series series =
                    series(MILLIS, 30, round -> pair(millis, 100)).withProblem(Problem.ofControl("it crashed."));

            assertThat(JUDGE.judge(series).judgement().reason()).isEqualTo("The control's problem: it crashed.");
            assertThat(JUDGE.assess(Results.of(List.of(series))).outcome()).isEqualTo(Outcome.INCOMPLETE);
        }
    }

    @Test
    void shouldReadBackWhatItWrote(@TempDir Path folder) throws IOException {
        Results results = Results.of(List.of(series(MILLIS, 12, round -> pair(110 + round, 100))));

        Path file = Files.writeString(folder.resolve("results.json"), ResultsJson.write(results));

        assertThat(ResultsJson.read(file)).isEqualTo(results);
    }

    private static Run watched(double millis, boolean disturbed, double yardstick) {
        return Run.of(millis, millis, millis, millis)
                .withSurroundings(new Surroundings(OptionalDouble.of(0), disturbed, OptionalDouble.of(yardstick)));
    }

    private static Pair pair(double candidate, double control) {
        return new Pair(Run.of(candidate), Run.of(control), false, 2);
    }

    private static Series series(Metric metric, int pairs, IntFunction<Pair> made) {
        Control control = new Control(
                "the old one",
                Optional.empty(),
                List.of(STEADY),
                2,
                IntStream.range(0, pairs).mapToObj(made).toList());
        return Series.of(KEY, metric, STEADY).withControl(control);
    }

    /** As a runner does, with time for so many pairs. */
    private static Judgement play(Judge judge, int among, int mostPairs, IntFunction<Pair> made) {
        Series series = series(MILLIS, 0, made);
        for (int round = 0; round < mostPairs && judge.need(series, among).pair(); round++) {
            series = series.withControl(series.control().orElseThrow().plusPair(made.apply(round)));
        }
        return judge.judge(series, among).judgement();
    }

    @ParameterizedTest
    @CsvSource({
        "marginBase, 16, 0.2, PASS",
        "marginBase, 16, 2, FAIL",
        "direction, guessed, 0.1, PASS",
        "direction, guessed, 0.2, INCONCLUSIVE",
        "direction, guessed, 0.05, INCONCLUSIVE"
    })
    void shouldHeedAnArbitraryZeroAndAGuessedDirection(String fact, String value, double candidate, Verdict expected) {
        Series series = series(MILLIS, 20, round -> pair(candidate, 0.1));
        Series known = series.withFacts(Map.of(fact, value));

        assertThat(JUDGE.judge(known).verdict()).isEqualTo(expected);
    }
}
