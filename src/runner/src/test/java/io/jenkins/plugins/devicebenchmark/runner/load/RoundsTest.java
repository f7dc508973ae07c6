package io.jenkins.plugins.devicebenchmark.runner.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoundsTest {
    private static final double SECOND = 1e9;

    @Test
    void shouldWeighABigCoreByItsWork() {
        Phase alone = phase(1, 3000, 1000);

        assertThat(load(2, alone, phase(1, 0, 1000), alone, phase(1, 3000, 0), alone))
                .containsExactly(75, 25);
    }

    @Test
    void shouldCancelASteadyDrift() {
        assertThat(load(1, phase(1, 1000), phase(1, 950), phase(1, 900))).containsExactly(0);
    }

    @Test
    void shouldNotReadALateWorkloadAsLessLoad() {
        Phase alone = phase(1, 1000);

        assertThat(load(1, alone, phase(1, 600), alone)).containsExactly(40);
        assertThat(load(1, alone, phase(1.25, 850), alone)).containsExactly(40);
    }

    @Test
    void shouldMeasureAgainstTheWholeDeviceWhenOthersUsePartOfIt() {
        Phase alone = new Phase(SECOND, SECOND, Samples.of(1000, 0), Samples.of(SECOND, 0));
        Rounds rounds = new Rounds(List.of(alone, phase(1, 800, 0), alone), 2);

        assertThat(rounds.loadPercent()).containsExactly(10);
        assertThat(rounds.idlePercent()).isCloseTo(50, within(1e-9));
    }

    @Test
    void shouldCountTheFractionOfAContainersLimit() {
        Phase alone = phase(1, 1000, 1000);

        assertThat(load(2.5, alone, phase(1, 1000, 0), alone)).containsExactly(40);
    }

    @Test
    void shouldStayWithinAPercentage() {
        Phase alone = phase(1, 1000);

        assertThat(load(1, alone, phase(1, 1010), alone, phase(1.3, 0), alone)).containsExactly(0, 100);
    }

    @Test
    void shouldFindNothingIdleWhenTheProbeNeverRan() {
        Phase starved = new Phase(SECOND, SECOND, Samples.of(0), Samples.of(0));
        Rounds rounds = new Rounds(List.of(starved, starved, starved), 1);

        assertThat(rounds.idlePercent()).isZero();
        assertThat(rounds.loadPercent()).containsExactly(0);
    }

    private static double[] load(double capacity, Phase... phases) {
        return new Rounds(List.of(phases), capacity).loadPercent();
    }

    /** A phase that was planned for a second. */
    private static Phase phase(double seconds, double... work) {
        double[] cpuNs = new double[work.length];
        Arrays.fill(cpuNs, seconds * SECOND);
        return new Phase(seconds * SECOND, SECOND, Samples.of(work), Samples.of(cpuNs));
    }
}
