package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonParser;
import io.jenkins.plugins.devicebenchmark.core.bisect.Notebook;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.Quarantine;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.Verification;
import io.jenkins.plugins.devicebenchmark.core.model.Caps;
import io.jenkins.plugins.devicebenchmark.core.model.Method;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.subject.SubjectStore;
import io.jenkins.plugins.devicebenchmark.runner.Recorded;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens results and stores that the command line once wrote. */
class RecordedStoresTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cache.texture.plain.1 | 0.53118375 | cores.class=2, clocks.fixedPerformance=true, gpu.woken=true
            geometry              | 1517       | clocks.fixedPerformance=true, scene.litPositions=true
            texturing             | 3056       | clocks.fixedPerformance=true, scene.framesPerPass=16
            """)
    void shouldKeepTheCapsAndTheMethodOfAResultAndOfItsThreshold(String name, double value, String method) {
        Series measured = ResultsJson.read(Recorded.file("runs/" + name + "/results.json"))
                .series()
                .get(0);
        Threshold threshold = ThresholdsJson.read(Recorded.file("thresholds.json"))
                .find(measured.key())
                .orElseThrow();

        assertThat(List.of(measured, threshold.reference())).allSatisfy(series -> {
            assertThat(series.value()).hasValueCloseTo(value, withinPercentage(1e-6));
            assertThat(Method.of(series).text()).isEqualTo(method);
            assertThat(Caps.of(series.runs().get(0))).contains(new Caps(Map.of(new Caps.Limit("cpu0", false), 33)));
        });
    }

    @Test
    void shouldKeepACaseInQuarantine() {
        assertThat(new Quarantine(Recorded.file(Quarantine.NAME)).entries())
                .containsExactly(new Quarantine.Entry(
                        "Pixel 9 / x86_64 / no GL",
                        "KHR-GL33.b.reboot",
                        Instant.parse("2027-01-02T09:52:45Z"),
                        "a run of main"));
    }

    @Test
    void shouldReadALedgerThroughItsExtract() throws IOException {
        FileUtils.copyDirectory(Recorded.file("ledger").toFile(), folder.toFile());
        assertThat(Verification.of(new Ledger(folder)).faults()).isEmpty();

        FileUtils.forceDelete(
                folder.resolve("artifacts/5019cde058f0eb3d6eb32ab043e98ad5c37c5aae31ff94e2bfd2c885588d6cb2.json")
                        .toFile());

        assertThat(new Ledger(folder).current().all()).singleElement().satisfies(threshold -> {
            assertThat(threshold.key().name()).isEqualTo("kept");
            assertThat(threshold.value()).isEqualTo(11);
        });
    }

    @Test
    void shouldLayOutASubjectWithAnAppAFileAndASecret() throws IOException {
        SubjectStore store = new SubjectStore(Recorded.file("subjects"));

        Subject subject =
                store.open(store.all().iterator().next(), "android-x86_64", Map.of("API_TOKEN", "anew"), folder);

        assertThat(subject.variables()).isEqualTo(Map.of("SPEED", "fast", "URL", "https://ci:anew@example.org"));
        assertThat(subject.files().get("side.txt")).hasContent("new");
        assertThat(subject.apks().get(0)).hasFileName("new.apk").hasContent("org.shop");
        assertThat(subject.command().orElseThrow()).startsWith("cd $DEVBENCH_SYSROOT; grep -q old");
    }

    @Test
    void shouldForgetNothingOfABisectionThatWasUnderWay() {
        Notebook notebook =
                Notebook.read(JsonNode.parse(TextFiles.read(Recorded.file("notebook.json")), "notebook.json"));

        assertThat(notebook.hasPairs()).isTrue();
        assertThat(JsonParser.parseString(notebook.write())).isEqualTo(Recorded.json("notebook.json"));
    }
}
