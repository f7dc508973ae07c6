package io.jenkins.plugins.devicebenchmark.core.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsJsonTest {
    private static final String MINIMAL = """
            {"formatVersion": 1, "series": [{"name": "é", "unit": "ms", "better": "lower", "runs": [{"samples": [1, 2]}]}]}""";

    private static Results read(String text) {
        return ResultsJson.read(JsonNode.parse(text, "results.json"));
    }

    @Property(seed = "1", tries = 100)
    void shouldReadWhatItWrote(
            @ForAll String text, @ForAll @Size(max = 20) List<@DoubleRange(min = -1e18, max = 1e18) Double> numbers) {
        Samples samples =
                Samples.of(numbers.stream().mapToDouble(Double::doubleValue).toArray());
        SeriesKey key = new SeriesKey("p" + text, "n" + text, Map.of(text, text));
        Series series = Series.of(
                        key,
                        Metric.unitRate(text, new Sampling(100, 2)),
                        new Run(samples, Map.of(text, samples), Map.of(text, text)))
                .withProblem(Problem.labFault(text));
        Results results = new Results(List.of(series), List.of(Selection.of(key)));

        assertThat(read(ResultsJson.write(results))).isEqualTo(results);
    }

    @Property(seed = "2", tries = 500)
    void shouldReadOrRefuseAnyDamagedDocument(
            @ForAll @IntRange(max = 110) int at, @ForAll @IntRange(min = 32, max = 126) int replacement) {
        String damaged =
                MINIMAL.substring(0, at) + (char) replacement + MINIMAL.substring(Math.min(at + 1, MINIMAL.length()));
        try {
            assertThat(read(damaged).series()).hasSize(1);
        } catch (InputException e) {
            assertThat(e).hasMessageStartingWith("results.json");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void shouldReadAnyUnicodeWithOrWithoutAByteOrderMark(String charset) {
        for (String mark : List.of("", "\uFEFF")) {
            Series series = read(TextFiles.decode((mark + MINIMAL).getBytes(Charset.forName(charset)), "file"))
                    .series()
                    .get(0);
            assertThat(series.key()).isEqualTo(SeriesKey.of("default", "é"));
            assertThat(series.value()).hasValue(1.5);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"formatVersion\": 1|\"formatVersion\": 2|format version 2",
                "[1, 2]|[1, \"x\"]|series[0].runs[0].samples[1] must be a finite number",
                "[1, 2]|[1e999]|must be a finite number",
                "[1, 2]|[1e308, 1e308]|must be smaller",
                "[1, 2]|[1, 2,]|line 1 column",
                "lower|less|must be one of higher, lower",
                "\"unit\"|\"units\"|has no \"unit\""
            })
    void shouldNameThePlaceOfAMistake(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(MINIMAL.replace(right, wrong)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void shouldRefuseDeepNestingWithoutOverflowingTheStack() {
        assertThatThrownBy(() -> read("[".repeat(100_000))).isInstanceOf(InputException.class);
    }
}
