package io.jenkins.plugins.devicebenchmark.runner.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.runner.program.TestGl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompilerFaultsTest {
    private static final String HEALTHY = "invalid.character.mandelbrot.32";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "crash, valid, crashed with signal 11",
        "crash-in-draw, cache, crashed with signal 11",
        "exit, valid, ended the process with status 0",
        "hang, valid, the driver hung",
        "reject, valid, the vertex shader did not compile",
        "accept, invalid.statement, 'is invalid, but compiled'"
    })
    void shouldLoseOneCaseToADriversFault(String fault, String group, String message) throws Exception {
        String victim = group + ".loop.uniform.depth-1.vertex";
        LocalBench bench = LocalBench.of(folder, TestGl.settings("TEST_GL_FAULT", fault, "TEST_GL_ONLY", "u_rounds"));
        CaseSelection cases = CaseSelection.of(List.of(victim, HEALTHY), Optional.empty());

        Map<String, Series> results =
                bench.launch(cases, OptionalInt.of(2), Duration.ofSeconds("hang".equals(fault) ? 4 : 60));

        assertThat(results.get(victim).runs()).isEmpty();
        assertThat(results.get(victim).problem()).hasValueSatisfying(problem -> {
            assertThat(problem.cause()).isEqualTo(Problem.Cause.ERROR);
            assertThat(problem.message()).contains(message);
        });
        assertThat(results.get(HEALTHY).problem()).isEmpty();
        assertThat(results.get(HEALTHY).runs().get(0).samples().size()).isEqualTo(2);
    }

    @Test
    void shouldTellOfACrashThatDidNotComeAgain() {
        List<String> said = new ArrayList<>();
        CaseRecords records = new CaseRecords(said::add);

        records.accept(JsonNode.parse("""
                {"type": "case", "name": "a", "linkNs": [500000], "startFailure": "the driver crashed"}""", "test"));

        assertThat(said).singleElement().asString().contains("compiler.a", "second attempt", "the driver crashed");
        assertThat(records.complete(Series.of(SeriesKey.of("p", "compiler.a"), Metric.COMPILER), Optional.empty())
                        .value())
                .hasValue(0.5);
    }

    @Test
    void shouldMissTheCasesThatALaunchDidNotReach() {
        CaseRecords records = new CaseRecords(line -> {});
        records.accept(JsonNode.parse(
                "{\"type\":\"case\",\"name\":\"a\",\"vertexCompileNs\":[1500000],\"linkNs\":[500000],"
                        + "\"disturbedNs\":[9000000]}",
                "test"));

        Series measured =
                records.complete(Series.of(SeriesKey.of("p", "compiler.a"), Metric.COMPILER), Optional.of("killed"));
        Series missed =
                records.complete(Series.of(SeriesKey.of("p", "compiler.b"), Metric.COMPILER), Optional.of("killed"));

        assertThat(measured.value()).hasValue(2);
        assertThat(measured.runs().get(0).facts()).containsEntry("disturbed.ms", "9.00");
        assertThat(missed.problem()).contains(Problem.missing("killed"));
    }
}
