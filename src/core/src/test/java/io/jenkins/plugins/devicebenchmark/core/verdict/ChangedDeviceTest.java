package io.jenkins.plugins.devicebenchmark.core.verdict;

import static io.jenkins.plugins.devicebenchmark.core.verdict.Runs.KEY;
import static io.jenkins.plugins.devicebenchmark.core.verdict.Runs.RATE;
import static io.jenkins.plugins.devicebenchmark.core.verdict.Runs.judge;
import static io.jenkins.plugins.devicebenchmark.core.verdict.Runs.noisy;
import static io.jenkins.plugins.devicebenchmark.core.verdict.Runs.series;
import static io.jenkins.plugins.devicebenchmark.core.verdict.Runs.verdict;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Caps;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Surroundings;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stored runs against a device that is busier, slower or faster than it was at approval. */
class ChangedDeviceTest {
    private static final Surroundings QUIET = seen(100, 0);
    private static final Surroundings BUSY =
            new Surroundings(OptionalDouble.of(60), true, OptionalDouble.of(100), OptionalDouble.of(60));
    private static final Map<String, String> NEW_SYSTEM = Map.of("os", "16");

    private final Random random = new Random(4);

    private static Surroundings seen(double yardstick, double cost) {
        return new Surroundings(OptionalDouble.of(cost), false, OptionalDouble.of(yardstick), OptionalDouble.of(cost));
    }

    private Run run(Metric metric, double time, Surroundings seen) {
        double level = metric.better() == Direction.LOWER ? time : 1e4 / time;
        return noisy(random, metric.equals(RATE) ? 600 : 30, level, 0.005).withSurroundings(seen);
    }

    private Series five(Metric metric, double time, Surroundings seen) {
        return series(metric, 5, () -> run(metric, time, seen)).withFacts(Map.of("os", "15"));
    }

    @ParameterizedTest
    @CsvSource({
        // The work's time, the yardstick's, and the cost of other load now and then. Both times were 100.
        "100, 100,  0,  0, PASS,         Phase 1",
        "100,  93,  0,  0, PASS,         Phase 1",
        "100, 150,  0,  0, PASS,         Phase 1",
        " 80, 100,  0,  0, PASS,         large improvement",
        " 40,  85,  0,  0, PASS,         large improvement",
        " 96, 100,  0,  4, PASS,         Phase 1",
        "115, 100,  0,  0, FAIL,         All 5 runs",
        "105, 104,  0,  0, FAIL,         All 5 runs",
        "115,  70,  0,  0, FAIL,         All 5 runs",
        "200, 120,  0,  0, FAIL,         All 5 runs",
        "115, 100, 10, 10, FAIL,         All 5 runs",
        "145, 140,  0,  0, INCONCLUSIVE, 'took 40.0% more time), which could explain the loss'",
        "129, 112,  0,  0, INCONCLUSIVE, 'took 12.0% more time), which could explain the loss'",
        "108, 100,  8,  1, INCONCLUSIVE, 'about 8.0% of its speed, against 1.0% at approval'",
        "100,  85,  0,  0, INCONCLUSIVE, 'took 15.0% less time), which could hide a loss'",
        " 58,  50,  0,  0, INCONCLUSIVE, could explain the gain",
        " 58, 100,  0, 50, INCONCLUSIVE, could explain the gain"
    })
    void shouldDoubtOnlyWhatTheDriftCouldExplainOrHide(
            double time, double yardstick, double costNow, double costThen, Verdict expected, String words) {
        for (Metric metric : List.of(Metric.COMPILER, RATE)) {
            Series approved = five(metric, 100, seen(100, costThen));
            Series tested = five(metric, time, seen(yardstick, costNow));

            Judgement judgement = verdict(approved, tested);

            assertThat(judgement.verdict()).as(judgement.reason()).isEqualTo(expected);
            assertThat(judgement.reason()).contains(words);
            assertThat(judgement.comparison().orElseThrow().change())
                    .as("the change, which is never scaled")
                    .isCloseTo(
                            100
                                    * (tested.value().orElseThrow()
                                                    / approved.value().orElseThrow()
                                            - 1),
                            within(1e-6));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            130 | gpu at 70%         | none        | INCONCLUSIVE | caps (gpu at 70%) are not those at approval (none)
            115 | gpufreq at step 2  | none        | INCONCLUSIVE | could explain the loss
             80 | none               | gpu at 70%  | INCONCLUSIVE | could explain the gain or hide a loss
            100 | gpu at 70%         | none        | PASS         | Phase 1
            250 | gpu at 70%         | none        | FAIL         | All 5 runs
            110 | gpu at 70%         | gpu at 70%  | FAIL         | All 5 runs
            110 | none               | gpu at 70%  | FAIL         | All 5 runs
            100 | cpu0 at 40%        | gpu at 70%  | INCONCLUSIVE | could hide a loss
            130 | gpu at 70%         | cpu0 at 40% | INCONCLUSIVE | could explain the loss
            100 | none               |             | PASS         | Phase 1
            110 | gpu at 70%         |             | FAIL         | All 5 runs
            110 | gpu at 170%, and   | none        | FAIL         | All 5 runs
            """)
    void shouldDoubtWhatOtherCapsCouldExplainOrHide(
            double time, String now, String then, Verdict expected, String words) {
        BiFunction<Double, String, Series> under = (level, caps) -> series(
                RATE, 5, () -> run(RATE, level, QUIET).withFacts(caps == null ? Map.of() : Map.of(Caps.FACT, caps)));

        Judgement judgement = verdict(under.apply(100.0, then), under.apply(time, now));

        assertThat(judgement.verdict()).as(judgement.reason()).isEqualTo(expected);
        assertThat(judgement.reason()).contains(words);
    }

    @ParameterizedTest
    @CsvSource({"100, 80, gpu at 40%, none, could hide a loss", "120, 120, none, gpu at 40%, could explain the loss"})
    void shouldNotLetACapOverruleAYardstickThatMovedTheOtherWay(
            double time, double yardstick, String now, String then, String words) {
        Series approved = series(RATE, 5, () -> run(RATE, 100, QUIET).withFacts(Map.of(Caps.FACT, then)));
        Series tested =
                series(RATE, 5, () -> run(RATE, time, seen(yardstick, 0)).withFacts(Map.of(Caps.FACT, now)));

        Judgement judgement = verdict(approved, tested);

        assertThat(judgement.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(judgement.reason()).contains(words);
    }

    @Test
    void shouldNotDoubtAPassForOneOddYardstick() {
        Judge judge = judge(Rule.DEFAULT, five(RATE, 100, QUIET));
        Series odd = Series.of(KEY, RATE, run(RATE, 100, seen(80, 0)));
        Series chance = odd.plusRuns(five(RATE, 100, QUIET).runs());
        Series lasting = five(RATE, 100, seen(80, 0));

        assertThat(judge.judge(judge.takingReruns(chance)).verdict()).isEqualTo(Verdict.PASS);
        assertThat(judge.takingReruns(lasting).runs()).hasSize(3);
        assertThat(judge.judge(judge.takingReruns(lasting)).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void shouldKeepWhatWasSeenInTheResults(@TempDir Path folder) throws IOException {
        Results results = new Results(
                List.of(five(RATE, 100, BUSY), five(RATE, 100, seen(90.5, 2.5)).withKey(KEY.withProfile("tablet"))),
                List.of());
        Files.writeString(folder.resolve("results.json"), ResultsJson.write(results));

        assertThat(ResultsJson.read(folder.resolve("results.json"))).isEqualTo(results);
    }

    @Test
    void shouldWeighSystemLoadInPointsAndKnowThatOtherLoadHidesIt() {
        Metric load = Metric.SYSTEM_LOAD;
        Series approved = five(load, 40, QUIET);

        assertThat(verdict(approved, five(load, 48, seen(120, 0))).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(verdict(approved, five(load, 60, seen(120, 0))).verdict()).isEqualTo(Verdict.FAIL);
        assertThat(verdict(approved, five(load, 44, seen(100, 12))).verdict()).isEqualTo(Verdict.FAIL);
        assertThat(verdict(approved, five(load, 40, seen(100, 12))).reason()).contains("could hide a loss");
    }

    @Test
    void shouldJudgeAsBeforeWhereADriftSaysNothing() {
        Series slower = five(RATE, 140, seen(140, 10));
        Metric bytes = Metric.samples("bytes", Direction.LOWER);
        Judge borrowing = judge(Rule.of(Map.of(Rule.REFERENCE_PROFILE, KEY.profile())), five(RATE, 100, QUIET));

        assertThat(List.of(
                        verdict(five(RATE, 100, Surroundings.UNKNOWN), slower),
                        verdict(five(bytes, 100, QUIET), five(bytes, 140, seen(140, 0))),
                        borrowing
                                .judge(slower.withKey(KEY.withProfile("tablet")))
                                .judgement()))
                .extracting(Judgement::verdict)
                .containsOnly(Verdict.FAIL);
    }

    @Test
    void shouldNeitherJudgeNorApproveADisturbedRun() {
        Judge judge = judge(Rule.DEFAULT, five(RATE, 100, QUIET));
        Series busy = five(RATE, 300, BUSY);
        Series mended = busy.plusRuns(List.of(run(RATE, 100, QUIET)));

        assertThat(judge.judge(busy).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(judge.judge(five(RATE, 100, BUSY)).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(judge.needsRerun(busy)).isTrue();
        assertThat(judge.judge(mended).verdict()).isEqualTo(Verdict.PASS);
        assertThat(judge.judge(mended).judgement().reason()).endsWith("leaves out 5 disturbed runs.");
        assertThat(mended.value().orElseThrow()).isCloseTo(1000, within(5.0));
        assertThat(Thresholds.candidates(new Results(List.of(busy), List.of())).all())
                .isEmpty();
        assertThat(Thresholds.candidates(new Results(List.of(mended), List.of()))
                        .all())
                .singleElement()
                .satisfies(threshold -> assertThat(threshold.reference().runs())
                        .isEqualTo(mended.runs().subList(5, 6)));
    }

    @Test
    void shouldExcuseNoLossOnAnotherSystem() {
        Series approved = five(RATE, 100, QUIET);

        for (Surroundings excuse : List.of(BUSY, seen(140, 0), seen(100, 14))) {
            Judgement judgement = verdict(approved, five(RATE, 120, excuse).withFacts(NEW_SYSTEM));

            assertThat(judgement.verdict()).isEqualTo(Verdict.FAIL);
            assertThat(judgement.reason()).contains("OS build");
        }
        assertThat(verdict(approved, five(RATE, 100, BUSY).withFacts(NEW_SYSTEM))
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void shouldNotFailACompilerOnADeviceThatIsALittleSlower() {
        DoubleFunction<Surroundings> yardstick =
                millis -> new Surroundings(OptionalDouble.of(0), false, OptionalDouble.of(millis));
        BiFunction<Double, Double, Series> compiled = (millis, speed) -> Series.of(
                        SeriesKey.of("phone", "compiler.case"), Metric.COMPILER)
                .withRuns(Collections.nCopies(
                        5,
                        Run.of(DoubleStream.generate(() -> millis).limit(12).toArray())
                                .withSurroundings(yardstick.apply(speed))));
        Judge compilers = new Judge(Rule.DEFAULT, Thresholds.of(List.of(Threshold.of(compiled.apply(256.0, 61.5)))));

        assertThat(compilers.judge(compiled.apply(340.0, 67.0)).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(compilers.judge(compiled.apply(340.0, 62.0)).verdict()).isEqualTo(Verdict.FAIL);
    }
}
