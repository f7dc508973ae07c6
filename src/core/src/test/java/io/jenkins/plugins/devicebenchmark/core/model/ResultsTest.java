package io.jenkins.plugins.devicebenchmark.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultsTest {
    private static final SeriesKey KEY = SeriesKey.of("phone", "a");

    @Test
    void shouldGiveAUnitRateInUnitsASecondAfterTheWarmup() {
        Series series = Series.of(
                KEY, Metric.unitRate("frames/s", new Sampling(100, 2)), Run.of(0, 100, 6, 6), Run.of(0, 0, 3, 5));

        assertThat(series.value()).hasValue(50);
        assertThat(series.withRuns(List.of(Run.of(1, 2))).value()).isEmpty();
    }

    @Test
    void shouldRefuseToPoolDifferentMetrics() {
        List<Results> parts = List.of(
                Results.of(List.of(Series.of(KEY, Metric.COMPILER, Run.of(1)))),
                Results.of(List.of(Series.of(KEY, Metric.SYSTEM_LOAD, Run.of(1)))));

        assertThatThrownBy(() -> Results.merge(parts))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot be pooled");
    }

    @Test
    void shouldKeepKeysApartWhoseLabelsAreAlike() {
        assertThat(new SeriesKey("p", "a", Map.of("b", "c")).id())
                .isNotEqualTo(SeriesKey.of("p", "a (b=c)").id())
                .matches("[0-9a-f]{20}");
    }

    @ParameterizedTest
    @CsvSource({
        "valid.*,valid.a.b,true",
        "valid.*,invalid.a,false",
        "*.b,a.b.b,true",
        "a?c,abc,true",
        "a.c,abc,false",
        "a*,a,true",
        "a,ab,false",
        "*a*a*b,aaaaaaaa,false"
    })
    void shouldMatchNamesByGlob(String pattern, String name, boolean matches) {
        assertThat(new Glob(pattern).matches(name)).isEqualTo(matches);
    }
}
