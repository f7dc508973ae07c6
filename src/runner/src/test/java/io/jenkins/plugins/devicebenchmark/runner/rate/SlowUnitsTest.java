package io.jenkins.plugins.devicebenchmark.runner.rate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlowUnitsTest {
    @ParameterizedTest
    @ValueSource(doubles = {0.07, 0.3, 2.85, 3, 57, 99})
    void shouldGiveEverySampleTheRateOfSteadyUnits(double perSecond) {
        double[] samples = SlowUnits.samples(steady(perSecond, 0, 75).toArray(), 600);

        assertThat(samples).hasSize(600);
        assertThat(Arrays.stream(samples).boxed())
                .allSatisfy(sample -> assertThat(sample).isCloseTo(perSecond / 10, within(1e-4)));
    }

    @Test
    void shouldLeaveZerosInAStallAndKeepTheSum() {
        double[] samples = SlowUnits.samples(
                DoubleStream.concat(steady(4, 25, 60), steady(4, 0, 20)).toArray(), 600);

        assertThat(Arrays.copyOfRange(samples, 0, 200)).containsOnly(0.4);
        assertThat(Arrays.copyOfRange(samples, 200, 250)).containsOnly(0);
        assertThat(Arrays.copyOfRange(samples, 250, 600)).containsOnly(0.4);
    }

    @Test
    void shouldLeaveZerosAfterTheLastUnit() {
        double[] samples = SlowUnits.samples(steady(2, 0, 1).toArray(), 30);

        assertThat(Arrays.stream(samples).sum()).isCloseTo(2, within(1e-9));
        assertThat(Arrays.copyOfRange(samples, 10, 30)).containsOnly(0);
    }

    @Test
    void shouldSpreadUnitsThatAreReportedTogether() {
        double[] triples = steady(1, 0, 10)
                .flatMap(time -> DoubleStream.of(time, time, time + 1e6))
                .toArray();

        assertThat(SlowUnits.samples(triples, 100)).containsOnly(0.3);
    }

    @Test
    void shouldCountAUnitAtTheVeryStart() {
        assertThat(SlowUnits.samples(new double[] {0}, 2)).containsExactly(1, 0);
    }

    private static DoubleStream steady(double perSecond, double fromSecond, double toSecond) {
        return IntStream.rangeClosed(1, (int) ((toSecond - fromSecond) * perSecond))
                .mapToDouble(unit -> (fromSecond + unit / perSecond) * 1e9);
    }
}
