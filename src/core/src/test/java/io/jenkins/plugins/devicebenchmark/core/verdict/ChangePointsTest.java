package io.jenkins.plugins.devicebenchmark.core.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangePointsTest {
    private final Random random = new Random(1);

    private double[] history(int builds, IntToDoubleFunction level, double noise) {
        return IntStream.range(0, builds)
                .mapToDouble(build -> level.applyAsDouble(build) * (1 + noise * random.nextGaussian()))
                .toArray();
    }

    @Test
    void shouldNameTheFirstBuildOfEachShiftWithItsLevels() {
        List<ChangePoints.Shift> shifts =
                ChangePoints.find(history(90, build -> build >= 30 && build < 55 ? 96 : 100, 0.005));

        assertThat(shifts).extracting(ChangePoints.Shift::index).containsExactly(30, 55);
        assertThat(shifts.get(0).before()).isCloseTo(100, within(0.4));
        assertThat(shifts.get(0).after()).isCloseTo(96, within(0.4));
    }

    @Test
    void shouldFindAStepInAShortOrNoiselessHistory() {
        assertThat(ChangePoints.find(new double[] {60, 60, 60, 57, 57, 57}))
                .containsExactly(new ChangePoints.Shift(3, 60, 57));
        assertThat(ChangePoints.find(new double[] {0, 0.1, -0.1, 0, 0.1, 5, 5.1, 4.9}))
                .extracting(ChangePoints.Shift::index)
                .containsExactly(5);
    }

    @Test
    void shouldSeeACreepOfStepsThatAreEachLostInTheNoise() {
        List<ChangePoints.Shift> shifts =
                ChangePoints.find(history(80, build -> 100 - 0.25 * Math.max(0, build - 40), 0.01));

        assertThat(shifts).isNotEmpty().allMatch(shift -> shift.after() < shift.before());
        assertThat(shifts.get(0).index()).isBetween(40, 56);
        assertThat(shifts.get(shifts.size() - 1).after()).isLessThan(94);
    }

    @Test
    void shouldIgnoreOddBuildsAndTinyShifts() {
        assertThat(ChangePoints.find(history(60, build -> build == 20 || build == 21 || build == 59 ? 50 : 100, 0.01)))
                .isEmpty();
        assertThat(ChangePoints.find(history(60, build -> build < 30 ? 100 : 99.8, 0)))
                .isEmpty();
        assertThat(ChangePoints.find(new double[0])).isEmpty();
        assertThat(ChangePoints.find(new double[20])).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 30, 100, 500})
    void shouldRarelyRaiseAnAlarmOnUnchangedHistory(int builds) {
        long alarms = IntStream.range(0, 200)
                .filter(trial ->
                        !ChangePoints.find(history(builds, build -> 100, 0.03)).isEmpty())
                .count();

        assertThat(alarms).isLessThanOrEqualTo(10);
    }

    @Test
    void shouldFindEveryShiftAmongTenThousandBuilds() {
        assertThat(ChangePoints.find(history(10_000, build -> build / 500 % 2 == 0 ? 100 : 90, 0.01)))
                .extracting(ChangePoints.Shift::index)
                .isEqualTo(IntStream.range(1, 20).mapToObj(i -> i * 500).toList());
    }
}
