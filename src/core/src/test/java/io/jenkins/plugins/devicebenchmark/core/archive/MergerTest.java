package io.jenkins.plugins.devicebenchmark.core.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MergerTest {
    private static final SeriesKey KEY = SeriesKey.of("phone", "scroll");
    private static final Judge JUDGE = new Judge(Rule.DEFAULT, Thresholds.of(List.of(Threshold.of(taking(100)))));
    private static final Series HOT = Series.of(KEY, Metric.COMPILER).withProblem(Problem.labFault("hot"));

    @Test
    void shouldKeepAFailureWhicheverStepCameFirst() {
        assertThat(concerns(part("", taking(100)), part("", taking(200)))).containsExactly(Concern.REGRESSION);
        assertThat(concerns(part("a", taking(200)), part("b", taking(100)), part("a", HOT)))
                .containsExactly(Concern.REGRESSION);
    }

    @Test
    void shouldPoolStepsThatAllPassAndSaySo() {
        Merger merged = Merger.of(List.of(part("a", taking(100)), part("b", taking(99))), JUDGE);
        assertThat(merged.results().series().get(0).runs()).hasSize(2);
        assertThat(merged.notes()).singleElement().asString().contains("More than one step measured scroll.");
    }

    @Test
    void shouldForgetALabFaultOnlyForALaterAttemptInTheSameBranch() {
        assertThat(concerns(part("a", HOT), part("a", taking(100)))).isEmpty();
        Series unreached = HOT.withKey(KEY.withProfile(SeriesKey.UNKNOWN_PROFILE));
        assertThat(concerns(part("a", unreached), part("a", taking(100)))).isEmpty();
        assertThat(concerns(part("a", unreached), part("b", taking(100)))).containsExactly(Concern.LAB_FAULT);
        assertThat(concerns(part("a", HOT), part("b", taking(100)))).containsExactly(Concern.LAB_FAULT);
        assertThat(concerns(part("a", taking(100)), part("a", HOT))).containsExactly(Concern.LAB_FAULT);
        assertThat(concerns(part("a", HOT.withProblem(Problem.error("crash"))), part("a", taking(100))))
                .containsExactly(Concern.ERROR);
    }

    @Test
    void shouldForgetALabFaultThatHeldThePlaceOfWhatALaterAttemptFound() {
        Map<String, String> request = Map.of(Series.REQUEST, "1");
        Series unlisted = HOT.withKey(SeriesKey.of("phone", "tests")).withFacts(request);
        Series found = taking(100).withFacts(request);

        assertThat(concerns(part("a", unlisted), part("a", found))).isEmpty();
        assertThat(concerns(part("a", unlisted), part("b", found))).containsExactly(Concern.LAB_FAULT);
        assertThat(concerns(part("a", unlisted), part("a", found.withFacts(Map.of(Series.REQUEST, "2")))))
                .containsExactly(Concern.LAB_FAULT);
        assertThat(concerns(part("a", unlisted.withProblem(Problem.error("crash"))), part("a", found)))
                .containsExactly(Concern.ERROR);
    }

    @Test
    void shouldMissNothingOfADeviceThatWasNeverReachedWhenARetryBorrowsThresholds() {
        Judge borrowing = new Judge(
                Rule.of(Map.of(Rule.REFERENCE_PROFILE, "phone")), Thresholds.of(List.of(Threshold.of(taking(100)))));
        List<Merger.Part> parts = Stream.of(
                        HOT.withKey(KEY.withProfile(SeriesKey.UNKNOWN_PROFILE)),
                        taking(100).withKey(KEY.withProfile("tablet")))
                .map(one -> new Merger.Part(List.of(), new Results(List.of(one), List.of(Selection.of(one.key())))))
                .toList();

        assertThat(Concern.in(borrowing.assess(Merger.of(parts, borrowing).results())))
                .isEmpty();
        assertThat(Concern.in(borrowing.assess(parts.get(0).results()))).containsExactly(Concern.LAB_FAULT);
    }

    @Test
    void shouldMakeAnErrorOfOneNameForTwoMetrics() {
        Series other = Series.of(KEY, Metric.samples("s", Direction.LOWER), Run.of(1, 2));
        Judge without = new Judge(Rule.DEFAULT, Thresholds.NONE);
        Results merged = Merger.of(List.of(part("", taking(1)), part("", other)), without)
                .results();
        assertThat(Concern.in(without.assess(merged))).containsExactly(Concern.ERROR);
    }

    @Test
    void shouldRefuseWhatCannotBeLoggedOrCalculatedWith() {
        for (Series bad : List.of(
                taking(1e300),
                taking(1).withKey(SeriesKey.of("p", "x".repeat(1001))),
                taking(1).withKey(SeriesKey.of("\u001b[8m", "x")))) {
            assertThatThrownBy(() -> Intake.accept(Results.of(List.of(bad))))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("not kept");
        }
        assertThatThrownBy(() -> Intake.checkTotals(1, 1, Intake.MAX_BYTES + 1L))
                .hasMessageContaining("32 MiB");
        Series wordy = HOT.withProblem(Problem.error("x".repeat(100_000)));
        assertThat(Intake.accept(Results.of(List.of(wordy)))
                        .series()
                        .get(0)
                        .problem()
                        .orElseThrow()
                        .message())
                .hasSizeLessThan(2100);
    }

    private static Set<Concern> concerns(Merger.Part... parts) {
        return Concern.in(JUDGE.assess(Merger.of(List.of(parts), JUDGE).results()));
    }

    private static Merger.Part part(String branch, Series series) {
        return new Merger.Part(List.of(branch), Results.of(List.of(series)));
    }

    private static Series taking(double millis) {
        return Series.of(
                KEY,
                Metric.COMPILER,
                Run.of(IntStream.range(0, 20)
                        .mapToDouble(index -> millis * (1 + index / 1e4))
                        .toArray()));
    }
}
