package io.jenkins.plugins.devicebenchmark.core.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class CalibrationTest {
    private static Series series(String name, double... levels) {
        return Series.of(SeriesKey.of("phone", name), Metric.COMPILER)
                .withRuns(Arrays.stream(levels)
                        .mapToObj(level -> Run.of(level, level, level, level, level))
                        .toList());
    }

    private static Calibration calibrate(Series... series) {
        return Calibration.of(Rule.DEFAULT, Results.of(List.of(series)), OptionalInt.empty());
    }

    @Test
    void shouldFindTheOneChoiceOfReferencesThatFailsUnchangedCode() {
        Series twoModes = series("two modes", 10, 10, 10, 10, 10, 12, 12, 12, 12, 12);
        Series alike = twoModes.withKey(SeriesKey.of("phone", "alike"));
        Series opposite = series("opposite", 12, 12, 12, 12, 12, 10, 10, 10, 10, 10);

        Calibration calibration = calibrate(twoModes, alike, opposite);

        assertThat(calibration.series().get(0).failures()).hasSize(252 * 5);
        assertThat(calibration.series().get(0).falseAlarms()).isCloseTo(100.0 / 252, within(1e-9));
        assertThat(calibration.falseAlarms()).isCloseTo(200.0 / 252, within(1e-9));
    }

    @Test
    void shouldCatchLessOnANoisierSeries() {
        Calibration calibration = calibrate(
                series("steady", 10, 10, 10, 10, 10, 10, 10, 10, 10, 10),
                series("noisy", 9, 11, 10, 9.5, 10.5, 9, 11, 10, 9.5, 10.5));

        assertThat(calibration.series().get(0).smallestSlowdown(80)).hasValue(2);
        assertThat(calibration.series().get(0).runsUsed()).isEqualTo(1);
        assertThat(calibration.smallestSlowdownOfAll(80)).hasValue(2);
        assertThat(calibration.smallestSlowdownOfAny(80).orElseThrow()).isBetween(10.0, 30.0);
    }

    @Test
    void shouldSayWhatItLacks() {
        Calibration calibration = calibrate(series("six", 10, 10, 10, 10, 10, 10), series("two", 10, 10));

        assertThat(String.join("\n", new CalibrationReport(calibration, 80).lines()))
                .contains(
                        "Skipped two: Too few runs",
                        "Reruns: 2, where a real build makes 4",
                        "10 runs would be enough");
        assertThatThrownBy(() -> calibrate(series("two", 10, 10)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--runs 10");
    }
}
