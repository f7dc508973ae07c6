package io.jenkins.plugins.devicebenchmark.core.deqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class DeqpLogTest {
    private static final String SHADER = Logs.begun("p.shader", "SelfValidate")
            + "<ShaderProgram LinkStatus=\"Fail\">\n<VertexShader CompileStatus=\"OK\">\n<ShaderSource>#version 100\n"
            + "#define A &lt;Result StatusCode=&quot;Pass&quot;&gt;\n#endif\n</ShaderSource>\n</VertexShader>\n"
            + "<Image Name=\"R\" Description=\"Rendered\">\nQUJD\n</Image>\n <Text>caf\u00e9 is wrong</Text>\n"
            + Logs.result("Fail", "a &lt; b");
    private static final String LOG =
            Logs.START + Logs.whole("p.a", "Pass") + SHADER + Logs.whole("p.b", "NotSupported") + Logs.END;

    private final List<LoggedCase> cases = new ArrayList<>();

    private DeqpLog read(byte[] bytes) throws IOException {
        cases.clear();
        return DeqpLog.read(new ByteArrayInputStream(bytes), "x.qpa", cases::add);
    }

    private DeqpLog read(String text) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    private static List<Series> series(String body) throws IOException {
        return DeqpLog.series(new ByteArrayInputStream((Logs.START + body).getBytes(StandardCharsets.UTF_8)), "x", "P");
    }

    @Test
    void shouldReadCasesAndNotMistakeShadersForMarkers() throws IOException {
        DeqpLog log = read(LOG);

        assertThat(log.ended()).isTrue();
        assertThat(log.facts()).containsEntry("deqp.renderer", "Example GPU (2 cores)");
        assertThat(cases)
                .extracting(LoggedCase::name, LoggedCase::status, LoggedCase::details)
                .containsExactly(
                        tuple("p.a", Status.PASS, "said Pass"),
                        tuple("p.shader", Status.FAIL, "a < b"),
                        tuple("p.b", Status.NOT_SUPPORTED, "said NotSupported"));
        assertThat(cases.get(1).text()).isEqualTo("""
                == Program: link Fail
                == VertexShader: compile OK
                #version 100
                #define A <Result StatusCode="Pass">
                #endif
                [Image: Rendered]
                caf\u00e9 is wrong
                Fail: a < b
                """);
    }

    @Test
    void shouldReadALogHoweverItWasSaved() throws IOException {
        read(LOG);
        List<String> clean = cases.stream().map(one -> one.name() + one.text()).toList();
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(LOG.getBytes(StandardCharsets.UTF_8));
        }
        for (byte[] bytes : List.of(
                zipped.toByteArray(),
                ("\uFEFF" + LOG.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_8),
                ("\uFEFF" + LOG).getBytes(StandardCharsets.UTF_16LE),
                LOG.getBytes(StandardCharsets.UTF_16BE))) {
            DeqpLog log = read(bytes);
            assertThat(log.ended()).isTrue();
            assertThat(log.info()).containsEntry("releaseName", "example-1.0");
            assertThat(cases).map(one -> one.name() + one.text()).isEqualTo(clean);
        }
    }

    @Test
    void shouldNeverInventAResultOrAnEndWhereverALogIsCut() throws IOException {
        Map<String, Status> truth = Map.of("p.a", Status.PASS, "p.shader", Status.FAIL, "p.b", Status.NOT_SUPPORTED);
        for (int length = Logs.START.length(); length < LOG.length() - 1; length++) {
            String cut = LOG.substring(0, length);
            assertThat(read(cut).ended()).isFalse();
            assertThat(cases).allMatch(one -> truth.containsKey(one.name()));
            assertThat(cases)
                    .filteredOn(one -> one.status() != Status.UNREACHED)
                    .hasSize(cut.split("#endTestCaseResult", -1).length - 1)
                    .allMatch(one -> truth.get(one.name()) == one.status());
        }
    }

    @Test
    void shouldTellHowACaseEnded() throws IOException {
        String log = Logs.START + Logs.begun("p.crash", "x") + "\n#terminateTestCaseResult Crash\n"
                + Logs.begun("p.old", "x") + "\n#terminateTestCaseResult Watchdog timeout occurred.\n"
                + Logs.begun("p.cut", "x") + Logs.whole("p.odd", "Splendid")
                + Logs.begun("p.bare", "x") + "\n#endTestCaseResult\n" + Logs.END;

        assertThat(read(log).ended()).isFalse();
        assertThat(cases)
                .extracting(LoggedCase::status)
                .containsExactly(
                        Status.CRASH, Status.TIMEOUT, Status.UNREACHED, Status.INTERNAL_ERROR, Status.INTERNAL_ERROR);
        assertThat(read(Logs.START + Logs.whole("p.a", "Pass") + LOG).ended()).isFalse();
        assertThat(read(LOG + LOG).ended()).isTrue();
    }

    @Test
    void shouldKeepTheResultOfAHugeCase() throws IOException {
        read(Logs.START + Logs.begun("p.big", "x") + " <Text>again</Text>\n".repeat(600_000) + "#" + "x".repeat(99_999)
                + "\n" + Logs.result("Fail", "at last"));

        assertThat(cases.get(0).status()).isEqualTo(Status.FAIL);
        assertThat(cases.get(0).xml().length()).isLessThan(5 << 20);
        assertThat(cases.get(0).text()).hasSizeLessThan(17_000).endsWith("Fail: at last\n");
    }

    @Test
    void shouldRefuseWhatIsNoLog() {
        assertThatThrownBy(() -> read("")).hasMessageContaining("x.qpa is not a dEQP log");
        assertThatThrownBy(() -> read(LOG.replace('\n', '\r'))).hasMessageContaining("carriage returns");
        assertThatThrownBy(() -> read("Test case 'p.a'..\n  Pass (Pass)\n")).hasMessageContaining("not a dEQP log");
        assertThatThrownBy(() -> read("#sessionInfo logFormatVersion \"0.3.4-compact\"\n"))
                .hasMessageContaining("--deqp-log-compact");
    }

    @Test
    void shouldTakeACompilerCasesIterationsAsSamples() throws IOException {
        String iterations = Logs.number("Measurement0CompilationTime", "Time", "ms", 500)
                + Logs.number("Measurement0SpecializationTime", "Time", "ms", 400)
                + Logs.number("Measurement1CompilationTime", "Time", "ms", 2)
                + Logs.number("Measurement2CompilationTime", "Time", "ms", 3.5);
        String note = "<Text>Note: Testing cache hits, so the medians and averages exclude the first iteration.</Text>";

        List<Series> series = series(Logs.begun("p.valid", "Performance")
                + iterations
                + Logs.result("Pass", "2.00")
                + Logs.begun("p.cache", "Performance")
                + note
                + iterations
                + Logs.result("Pass", "2.00")
                + Logs.begun("p.failed", "Performance")
                + iterations
                + Logs.result("Fail", "2.00")
                + Logs.begun("p.functional", "SelfValidate")
                + iterations
                + Logs.result("Pass", "2.00"));

        assertThat(series)
                .extracting(one -> one.key().name(), one -> one.runs().get(0).samples())
                .containsExactly(tuple("p.valid", Samples.of(500, 2, 3.5)), tuple("p.cache", Samples.of(2, 3.5)));
        assertThat(series.get(0).metric()).isEqualTo(Metric.samples("ms", Direction.LOWER));
    }

    @Test
    void shouldFindTheUnitAndDirectionOfAFigure() throws IOException {
        String rates = Logs.number("FramesPerSecond", "Performance", "Frames/s", 17.42)
                + Logs.number("FragmentPerf", "Performance", "MPix/s", 17.416397)
                + Logs.number("VertexPerf", "Performance", "MVert/s", 0.001063);

        List<Series> series = series(Logs.begun("p.blend.add", "Performance")
                + rates
                + Logs.result("Pass", "17.42")
                + Logs.begun("p.optimization.loop", "Performance")
                + rates
                + Logs.result("Pass", "1.42")
                + Logs.begun("p.api.state_change_only.x", "Performance")
                + Logs.result("Pass", "0.031")
                + Logs.begun("p.nameless", "Performance")
                + Logs.result("Pass", "3"));

        assertThat(series)
                .extracting(Series::metric, one -> one.runs().get(0).samples())
                .containsExactly(
                        tuple(Metric.summary("MPix/s", Direction.HIGHER), Samples.of(17.416397)),
                        tuple(Metric.summary("ratio", Direction.HIGHER), Samples.of(1.42)),
                        tuple(Metric.summary("us", Direction.LOWER), Samples.of(0.031)));
    }

    @Property(tries = 400, seed = "8")
    void shouldReadOrRefuseAnyMutation(@ForAll @Size(max = 6) List<@IntRange(max = 1 << 20) Integer> changes)
            throws IOException {
        byte[] bytes = (LOG
                        + Logs.begun("p.f", "Performance")
                        + Logs.number("P", "Performance", "x/s", 1.5)
                        + Logs.result("Pass", "1.50"))
                .getBytes(StandardCharsets.UTF_8);
        changes.forEach(change -> bytes[(change >> 8) % bytes.length] = change.byteValue());
        try {
            read(bytes);
            cases.forEach(one -> PerformanceCase.series(one, "P"));
            assertThat(cases)
                    .allMatch(one -> !one.name().isEmpty() && one.text().length() < bytes.length);
        } catch (InputException refused) {
            assertThat(refused).hasMessageStartingWith("x.qpa");
        }
    }
}
