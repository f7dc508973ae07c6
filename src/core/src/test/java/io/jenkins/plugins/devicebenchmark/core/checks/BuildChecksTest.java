package io.jenkins.plugins.devicebenchmark.core.checks;

import static io.jenkins.plugins.devicebenchmark.core.history.Builds.series;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.archive.Merger;
import io.jenkins.plugins.devicebenchmark.core.export.Markdown;
import io.jenkins.plugins.devicebenchmark.core.history.Builds;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.report.CallReports;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildChecksTest {
    private static final Optional<BuildChecks.Request> PLAIN = Optional.of(BuildChecks.Request.STANDARD);
    private static final CallReports PASSED = reports(series("a", 100), Optional.empty());
    private static final CallReports SLOWER = reports(series("a", 200), Optional.empty());

    @TempDir
    private Path folder;

    private static CallReports reports(Series series, Optional<String> unfinished) {
        Merger.Part part =
                new Merger.Part(List.of(), new Results(List.of(series), List.of(Selection.of(series.key()))));
        return new CallReports(
                List.of(new CallReports.Step(part, List.of(), CallReports.Relation.FRESH)),
                new Judge(Rule.DEFAULT, Builds.thresholds(series("a", 100))),
                key -> Optional.empty(),
                false,
                unfinished,
                List.of());
    }

    private static Optional<BuildChecks.Request> named(String name) {
        return Optional.of(new BuildChecks.Request(Optional.of(name), false));
    }

    private static List<String> said(List<Check> checks) {
        return checks.stream()
                .map(one -> one.name() + " " + (one.running() ? "running" : one.conclusion()))
                .toList();
    }

    /** Read anew each time, as after a restart. */
    private BuildChecks checks() {
        return new BuildChecks(folder.resolve("checks.json"), Markdown::write);
    }

    @Test
    void shouldPassTheWholeBuildOnlyAtItsEnd() throws IOException {
        assertThat(said(checks().afterCall(PLAIN, PASSED, true, false))).containsExactly("Device Benchmark running");
        List<Check> last = checks().atTheEnd();
        assertThat(said(last)).containsExactly("Device Benchmark SUCCESS");
        assertThat(last.get(0).title()).isEqualTo("Passed: 1 passed.");
        assertThat(last.get(0).text()).contains("| pass | a |");
        assertThat(checks().atTheEnd()).isEmpty();
    }

    /** This class's own calls wrote the file: one that named the check GPU, and then a plain one. */
    @Test
    void shouldCompleteTheCheckThatWaitsInARecordedFile() throws IOException {
        Files.copy(Path.of("src/test/resources/recorded-1/checks.json"), folder.resolve("checks.json"));

        assertThat(checks().atTheEnd()).singleElement().satisfies(check -> {
            assertThat(said(List.of(check))).containsExactly("Device Benchmark SUCCESS");
            assertThat(List.of(check.title(), check.summary())).containsOnly("Passed: 1 passed.");
            assertThat(check.text()).contains("| pass | a |");
        });
        assertThat(said(checks().withoutVerdict())).containsExactly("GPU FAILURE", "Device Benchmark FAILURE");
    }

    @Test
    void shouldFailAtOnceAndNeverGetBetter() throws IOException {
        checks().afterCall(PLAIN, PASSED, true, false);
        assertThat(said(checks().afterCall(named("GPU"), SLOWER, false, false)))
                .containsExactly("GPU FAILURE", "Device Benchmark FAILURE");
        assertThat(said(checks().afterCall(named("GPU"), PASSED, true, false)))
                .containsExactly("Device Benchmark FAILURE");
        assertThat(checks().atTheEnd()).isEmpty();
    }

    @Test
    void shouldTakeBackEverySuccessOfABuildThatIsCutShort() throws IOException {
        assertThat(said(checks().afterCall(named("GPU"), PASSED, true, false))).containsExactly("GPU SUCCESS");
        checks().afterCall(named("CPU"), SLOWER, false, false);
        CallReports aborted = reports(series("a", 100), Optional.of("The build was aborted."));
        assertThat(said(checks().afterRestating(aborted.whole(), true))).containsExactly("GPU CANCELLED");

        checks().afterCall(named("NPU"), PASSED, true, false);
        assertThat(said(checks().withoutVerdict())).containsExactly("NPU FAILURE");
    }

    @Test
    void shouldCallOnlyAPassASuccessWhateverResultsAreChosen() {
        Series lost = series("a", 1).withRuns(List.of()).withProblem(Problem.labFault("Lost."));
        assertThat(Conclusion.of(reports(lost, Optional.empty()).whole(), true, false))
                .isEqualTo(Conclusion.FAILURE);
        assertThat(Conclusion.of(reports(series("a", 100), Optional.of("Cut.")).whole(), true, false))
                .isEqualTo(Conclusion.FAILURE);
        assertThat(Conclusion.of(reports(series("new", 1), Optional.empty()).whole(), true, false))
                .isEqualTo(Conclusion.NEUTRAL);
        assertThat(Conclusion.of(SLOWER.whole(), true, false)).isEqualTo(Conclusion.NEUTRAL);
        assertThat(Conclusion.of(SLOWER.whole(), false, true)).isEqualTo(Conclusion.FAILURE);
        assertThat(Conclusion.of(PASSED.whole(), true, true)).isEqualTo(Conclusion.CANCELLED);
    }

    @Test
    void shouldStaySilentToTheEndOnceACallHasSkipped() throws IOException {
        assertThat(checks().afterCall(
                                Optional.of(new BuildChecks.Request(Optional.of("GPU"), true)), SLOWER, false, false))
                .isEmpty();
        assertThat(checks().afterCall(Optional.empty(), SLOWER, false, false)).isEmpty();
        assertThat(checks().atTheEnd()).isEmpty();
    }

    @Test
    void shouldFitAForgesLimitsInBytes() {
        String row = "| " + "\uD83D\uDE00".repeat(200) + " |\n";
        Check check = Check.of(
                "n",
                Conclusion.FAILURE,
                false,
                "<b>\n" + "\uD83D\uDE00".repeat(5000),
                "\n<details>\n" + row.repeat(200) + "\n</details>\n");

        assertThat(check.title())
                .hasSizeLessThanOrEqualTo(140)
                .doesNotContain("\n")
                .endsWith("\uD83D\uDE00...");
        assertThat(check.summary()).startsWith("\\<b\\> ").hasSizeLessThan(1100);
        assertThat(check.text().getBytes(StandardCharsets.UTF_8).length).isBetween(60_000, 65_535);
        assertThat(check.text()).endsWith(row + "\n</details>\n\nThe build's page has the rest.\n");
    }
}
