package io.jenkins.plugins.devicebenchmark.core.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.export.JUnitXml;
import io.jenkins.plugins.devicebenchmark.core.export.Markdown;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Budget;
import io.jenkins.plugins.devicebenchmark.core.model.Budgets;
import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Outcome;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Surroundings;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Unfitness;
import io.jenkins.plugins.devicebenchmark.core.model.Variants;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetVerdictTest {
    private static final Metric TIME = Metric.samples("ms", Direction.LOWER);
    private static final Run ONE_TO_200 =
            Run.of(IntStream.rangeClosed(1, 200).asDoubleStream().toArray());
    private static final Series FRAMES = Series.of(Runs.KEY, TIME, ONE_TO_200);
    private static final Surroundings BUSY = new Surroundings(OptionalDouble.of(80), true, OptionalDouble.empty());

    private static Thresholds budgeted(Thresholds thresholds, String limit) {
        return thresholds.withBudgets(new Budgets(Map.of(Runs.KEY, List.of(Budget.parse(limit)))));
    }

    private static Judge judge(String limit) {
        return new Judge(Rule.DEFAULT, budgeted(Thresholds.NONE, limit));
    }

    private static Series level(Run... runs) {
        return Series.of(Runs.KEY, TIME, runs);
    }

    @ParameterizedTest
    @CsvSource({
        "P99.0<16.70ms, p99 under 16.7 ms",
        "'  value  <=\u00A05 MB ', at most 5 MB",
        "p50 \u2265 60 fps, median at least 60 fps",
        "max below 1e3 us, max under 1000 us",
        "at most 0, at most 0",
        "over 5 events, over 5 events",
        "under 30%, under 30%"
    })
    void shouldReadWhatPeopleType(String typed, String meant) {
        assertThat(Budget.parse(typed).text()).isEqualTo(meant);
        assertThat(Budget.parse(meant)).isEqualTo(Budget.parse(typed));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "16.7 ms",
                "under 16,7 ms",
                "under 5 000 B",
                "under 1.000.000 B",
                "p100 under 1 ms",
                "worst under 1 ms",
                "under NaN ms",
                "under 1e999 ms",
                "at most 1e-300 B",
                "p99 at least 60 fps",
                "under 5 ms, p99 under 9 ms"
            })
    void shouldRefuseWhatCouldBeMisread(String typed) {
        assertThatIllegalArgumentException().isThrownBy(() -> Budget.parse(typed));
    }

    @ParameterizedTest
    @CsvSource({
        "p99 at most 198 ms, PASS, 198", "p99 under 198 ms, FAIL, 198", "p99 under 0.2 s, PASS, 0.198",
        "median under 100 ms, FAIL, 100.5", "under 101 ms, PASS, 100.5", "max at most 199999 us, FAIL, 200000",
        "p99.9 under 300 ms, INCONCLUSIVE, 200", "p99.9 under 150 ms, FAIL, 200"
    })
    void shouldJudgeASeriesWithoutAThreshold(String limit, Verdict expected, double measured) {
        Judgement judgement = judge(limit).judge(FRAMES).judgement();

        assertThat(judgement.verdict()).isEqualTo(expected);
        assertThat(judgement.reason()).contains(limit);
        assertThat(judgement.budgets().get(0).measured().orElseThrow()).isCloseTo(measured, Offset.offset(1e-9));
    }

    @Test
    void shouldFailWhateverThePairsOrTheControlSay() {
        Run run = Run.of(20, 20, 20, 20);
        Control control = Control.named("main", Optional.empty()).plusRun(run, 1);
        for (int pair = 0; pair < 30; pair++) {
            control = control.plusPair(new Pair(run, run, true, 1));
        }
        Series paired = level(run).withControl(control);
        Series orphan = level(run).withProblem(Problem.ofControl("It is gone."));

        assertThat(judge("under 21 ms").judge(paired).verdict()).isEqualTo(Verdict.PASS);
        assertThat(judge("under 16.7 ms").judge(paired).judgement().reason())
                .startsWith(
                        "The budget 'under 16.7 ms' is broken: its value is 20 ms. Apart from its budgets: Against the control");
        assertThat(judge("under 16.7 ms").need(paired, 1)).isEqualTo(Need.RUN);
        assertThat(Concern.of(judge("under 16.7 ms").judge(paired))).contains(Concern.REGRESSION);
        assertThat(Concern.of(judge("under 16.7 ms").judge(orphan))).contains(Concern.REGRESSION);
        assertThat(Concern.of(judge("under 21 ms").judge(orphan))).contains(Concern.MISSING);
    }

    @Test
    void shouldNotLetAKeptBudgetHideARegression() {
        Thresholds approved = Thresholds.candidates(Results.of(List.of(level(Run.of(10, 10, 10, 10)))));

        assertThat(new Judge(Rule.DEFAULT, budgeted(approved, "under 50 ms"))
                        .judge(level(Run.of(20, 20, 20, 20)))
                        .verdict())
                .isEqualTo(Verdict.FAIL);
    }

    @Test
    void shouldMakeEveryRerunOnceABudgetLooksBroken() {
        Judge judge = judge("under 12 ms");
        Series offered = level(Run.of(13), Run.of(10), Run.of(10), Run.of(10), Run.of(10), Run.of(10));

        assertThat(judge.takingReruns(offered).runs()).hasSize(5);
        assertThat(judge.judge(judge.takingReruns(offered)).verdict()).isEqualTo(Verdict.PASS);
        assertThat(judge.needsRerun(level(Run.of(11)))).isFalse();
        assertThat(judge("max under 12 ms").needsRerun(level(Run.of(13)))).isFalse();
    }

    @Test
    void shouldNeitherFailNorPassWhatWasNotMeasuredWell() {
        Judge judge = judge("max under 12 ms");

        assertThat(Stream.of(
                                level(Run.of(99)).withProblem(Problem.labFault("Hot")),
                                level(Run.of(99).withSurroundings(BUSY)),
                                level(Run.of(99).withFacts(Map.of(Unfitness.THROTTLED_SECONDS, "90"))),
                                level(Run.of(5).withFacts(Map.of(Run.THINNED_FROM, "20000"))),
                                level(Run.of(0)),
                                level(),
                                Series.of(Runs.KEY, Metric.summary("ms", Direction.HIGHER), Run.of(1)),
                                Series.of(Runs.KEY, Metric.summary("MB", Direction.LOWER), Run.of(1)))
                        .map(series -> judge.judge(series).verdict()))
                .containsOnly(Verdict.INCONCLUSIVE);
        assertThat(judge.judge(level(Run.of(99).withSurroundings(BUSY), Run.of(5)))
                        .verdict())
                .isEqualTo(Verdict.PASS);
    }

    @Test
    void shouldMissASeriesThatHasABudget() {
        Judge judge = judge("under 500 ms");
        Series other = FRAMES.withKey(SeriesKey.of("phone", "other"));
        Series lighter = FRAMES.withKey(new SeriesKey("phone", "scene", Map.of("size", "1")));
        Function<Series, Assessment> alone =
                one -> judge.assess(new Results(List.of(one), List.of(Selection.of(one.key()))));

        assertThat(Concern.in(judge.assess(Results.of(List.of(other))))).contains(Concern.MISSING);
        assertThat(Concern.in(alone.apply(lighter))).contains(Concern.MISSING);
        assertThat(alone.apply(other).outcome()).isEqualTo(Outcome.UNJUDGED);
        assertThat(alone.apply(other).remarks())
                .containsExactly("These budgets were not compared with any result: scene on phone.");
    }

    @Test
    void shouldMissABudgetThatForgotItsProfileButNotThatOfAnotherDevice() {
        Results results = Results.of(List.of(FRAMES));
        Function<String, Outcome> under = profile -> new Judge(
                        Rule.DEFAULT,
                        Thresholds.candidates(results)
                                .withBudgets(new Budgets(
                                        Map.of(Runs.KEY.withProfile(profile), List.of(Budget.parse("under 1 ms"))))))
                .assess(results)
                .outcome();

        assertThat(under.apply(SeriesKey.DEFAULT_PROFILE)).isEqualTo(Outcome.INCOMPLETE);
        assertThat(under.apply("Phone")).isEqualTo(Outcome.INCOMPLETE);
        assertThat(under.apply("tablet")).isEqualTo(Outcome.PASSED);
    }

    @Test
    void shouldMissABudgetWhoseDeviceHasAnotherDriverNow() {
        Series fallenBack = FRAMES.withKey(Runs.KEY.withProfile("phone / llvmpipe"));

        assertThat(Concern.in(judge("under 500 ms")
                        .assess(new Results(List.of(fallenBack), List.of(Selection.of(fallenBack.key()))))))
                .contains(Concern.MISSING);
    }

    @Test
    void shouldNotTakeAToolsErrorValueForALowCount() {
        Series failed = Series.of(Runs.KEY, Metric.summary("instructions", Direction.LOWER), Run.of(-1));

        assertThat(judge("at most 1000 instructions").judge(failed).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void shouldHoldOnEverySystemAndBeLentByAReferenceProfile() {
        Thresholds thresholds = budgeted(Thresholds.NONE, "under 5 ms");
        Judge lending = new Judge(Rule.of(Map.of("referenceProfile", "phone")), thresholds);

        assertThat(judge("under 5 ms")
                        .judge(FRAMES.withKey(Variants.labelled(Runs.KEY, "API 35")))
                        .verdict())
                .isEqualTo(Verdict.FAIL);
        assertThat(lending.judge(FRAMES.withKey(Runs.KEY.withProfile("tablet"))).verdict())
                .isEqualTo(Verdict.FAIL);
    }

    @Test
    void shouldBeArchivedExportedAndCharted(@TempDir Path folder) throws IOException {
        Archive archive =
                new Archive(Results.of(List.of(FRAMES)), Rule.DEFAULT, budgeted(Thresholds.NONE, "under 0.05 s"));
        archive.writeTo(folder);
        Assessment read = Archive.read(folder);

        assertThat(read).isEqualTo(archive.assessment());
        assertThat(ThresholdsJson.read(folder.resolve(Archive.APPLIED))
                        .budgets()
                        .of(Runs.KEY))
                .hasSize(1);
        assertThat(Markdown.write(Report.of(read))).contains("| Budget | Reason |", "| under 0.05 s |");
        assertThat(JUnitXml.write(Report.of(read))).contains("<failure", "is broken: its value is 0.1005 s");
        assertThat(TrendPoint.of(1, Instant.EPOCH, read.series().get(0)).budget())
                .hasValue(50);
    }
}
