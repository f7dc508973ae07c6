package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.Quarantine;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.RunFile;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.importer.ReferenceFolder;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.ProvisosInForce;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Glob;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.runner.GitRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.ParseResult;

/**
 * Checks that a command of the manual has done what its arguments ask, to the files of {@link ExampleFiles}.
 *
 * @param out what it printed
 * @param devbench runs a further command in the same folder
 */
record ExampleOutcome(Path folder, ParseResult parsed, String out, Function<List<String>, Reply> devbench) {
    /** The series of the results that {@link ExampleFiles} makes up. */
    private static final String MADE_UP = "compiler.link";

    /** What a command has answered. */
    record Reply(int status, String out, String err) {}

    void check() throws IOException, InterruptedException {
        String command = parsed.commandSpec().qualifiedName().replaceFirst("devbench ", "");
        switch (command.replaceFirst("^run .*", "run")) {
            case "run" -> measured(parsed.commandSpec().name());
            case "cases" -> listedCases();
            case "import" -> imported();
            case "judge" -> judged();
            case "calibrate" -> assertThat(out).contains(MADE_UP).containsPattern("\\d%");
            case "alerts" -> assertThat(out).contains(MADE_UP).containsPattern("\\b(50|49\\.9)");
            case "report" -> assertThat(path("--out")).content().contains("unit-rate.mandelbrot", "data:image/");
            case "bisect" -> bisected();
            case "doctor" -> assertThat(path("--out")).content().contains("is fit for benchmarks");
            case "approve" -> inForce(path("--store"));
            case "thresholds update" -> inForce(path("--file"));
            default -> {
                switch (command.split(" ")[0]) {
                    case "thresholds" -> ledger(command);
                    case "devices" -> devices(command);
                    default -> conformance(command);
                }
            }
        }
    }

    private void measured(String benchmark) {
        Assessment assessment = Archive.read(path("--out"));
        List<Series> series =
                ResultsJson.read(path("--out").resolve(ResultsJson.FILE_NAME)).series();
        assertThat(series)
                .isNotEmpty()
                .allMatch(one -> one.problem().isEmpty() && one.value().isPresent());

        String expected = Stream.of("--name", "--scene", "--workload", "--app")
                .flatMap(flag -> given(flag).stream())
                .findFirst()
                .map(name -> "." + name)
                .or(() -> given("--cases").map(cases -> "." + cases))
                .orElse(parsed.hasMatchedOption("--shaders") ? ".*.user.own" : ".");
        assertThat(series).map(one -> one.key().name()).anyMatch(new Glob(benchmark + expected + "*")::matches);
        if (parsed.hasMatchedOption("--results")) {
            assertThat(series).anyMatch(one -> one.key().name().contains("BM_"));
        }
        if (parsed.hasMatchedOption("--keep-subject")) {
            assertThat(series).allMatch(one -> one.subject().isPresent());
        }
        if (parsed.hasMatchedOption("--reference")) {
            assertThat(assessment.series())
                    .allMatch(judged -> judged.verdict() == Verdict.PASS)
                    .allMatch(
                            judged -> judged.judgement().paired().isPresent() == parsed.hasMatchedOption("--control"));
        }
    }

    /** The slower commit is the last one that changed a script. */
    private void bisected() throws IOException, InterruptedException {
        String slower = new GitRepository(folder).git("log", "-1", "--format=%H", "--", "*.sh");
        assertThat(out.strip()).endsWith("The first slower commit is " + slower.strip());
    }

    private void listedCases() {
        if (parsed.hasMatchedOption("--source")) {
            assertThat(out).contains("void main");
        } else {
            assertThat(out.lines()).isNotEmpty().allMatch(new Glob(operands().get(0))::matches);
        }
    }

    private void imported() {
        assertThat(ResultsJson.read(path("--out").resolve(ResultsJson.FILE_NAME))
                        .series())
                .isNotEmpty()
                .allMatch(series ->
                        series.key().name().contains("Codec.") && series.value().isPresent());
    }

    /** The results in "slower" pass only through a mute or an acceptance, which the checks of the ledger prove. */
    private void judged() {
        boolean muted = operands().contains("slower") && !parsed.hasMatchedOption("--change");
        assertThat(out).containsPattern(muted ? "(?m)^MUTED " : "(?m)^PASS |\"verdict\": \"pass\"");
        assertThat(out).doesNotContainPattern("without a threshold|no-threshold");
    }

    /** Results that were just approved have a threshold each, with the runs of all of them. */
    private void inForce(Path thresholds) {
        List<Series> approved = ReferenceFolder.read(thresholds).references().series();
        for (String source : operands()) {
            assertThat(ReferenceFolder.read(folder.resolve(source)).all())
                    .isNotEmpty()
                    .allSatisfy(candidate -> assertThat(approved)
                            .filteredOn(series -> series.key().equals(candidate.key()))
                            .singleElement()
                            .satisfies(series -> assertThat(series.runs())
                                    .hasSize(operands().size()
                                            * candidate.reference().runs().size())));
        }
    }

    private void ledger(String command) {
        Ledger ledger = new Ledger(path("--store"));
        ProvisosInForce provisos = new ProvisosInForce(ledger.inForce());
        switch (command) {
            case "thresholds show" -> assertThat(out).contains(MADE_UP, "Driver 24.1");
            case "thresholds budget" ->
                assertThat(ledger.current().budgets().bySeries().keySet())
                        .anyMatch(new Glob(given("--series").orElseThrow())::matches);
            case "thresholds mute" -> assertThat(provisos.mutes()).hasSize(1);
            case "thresholds unmute" -> assertThat(judge("slower")).isEqualTo(ExitStatus.REGRESSION);
            case "thresholds accept" -> {
                assertThat(provisos.open()).containsOnlyKeys(given("--change").orElseThrow());
                assertThat(judge(operands().get(0)))
                        .as("the same results outside that pull request")
                        .isEqualTo(ExitStatus.REGRESSION);
            }
            case "thresholds land" -> {
                assertThat(provisos.open()).isEmpty();
                assertThat(judge(operands().get(0))).isEqualTo(ExitStatus.OK);
            }
            default -> throw unknown(command);
        }
    }

    private void devices(String command) {
        switch (command) {
            case "devices" -> assertThat(out).contains("1A2B3C4D", "rooted").doesNotContain("Swollen battery");
            case "devices label" ->
                assertThat(out.lines())
                        .containsExactlyInAnyOrderElementsOf(
                                operands().subList(1, operands().size()));
            case "devices quarantine" ->
                assertThat(listedDevices()).contains(given("--reason").orElseThrow());
            case "devices unquarantine" -> assertThat(listedDevices()).doesNotContain("Swollen battery");
            case "devices acquire" -> {
                assertThat(path("--lease")).content().contains(out.strip());
                assertThat(listedDevices()).contains(given("--holder").orElseThrow());
            }
            case "devices release" -> {
                assertThat(out.lines()).hasSize(1);
                assertThat(listedDevices())
                        .contains(out.strip())
                        .doesNotContain(given("--owner").orElseThrow());
            }
            default -> throw unknown(command);
        }
    }

    private void conformance(String command) {
        switch (command) {
            case "conformance run" ->
                assertThat(RunFile.read(path("--out").resolve(RunFile.NAME)))
                        .singleElement()
                        .matches(run -> run.verdict().complete()
                                && run.verdict().tally().rate().orElseThrow() == 1);
            case "conformance quarantine" -> {
                assertThat(out).contains("KHR-GLES3.framebuffer_blit.scissor_blit");
                assertThat(new Quarantine(path("--lab-home").resolve(Quarantine.NAME)).entries())
                        .hasSize(parsed.hasMatchedOption("--clear") ? 0 : 1);
            }
            case "conformance report" ->
                assertThat(out).contains(operands().contains("chunks") ? "1 expected failure" : "\"rate\": 1.0");
            default -> throw unknown(command);
        }
    }

    private int judge(String results) {
        return devbench.apply(List.of("judge", "--reference", path("--store").toString(), results))
                .status();
    }

    private String listedDevices() {
        return devbench.apply(List.of("devices", "--json")).out();
    }

    private Optional<String> given(String flag) {
        return Optional.ofNullable(parsed.matchedOption(flag))
                .map(option -> option.originalStringValues().get(0));
    }

    private Path path(String flag) {
        return folder.resolve(given(flag).orElseThrow());
    }

    private List<String> operands() {
        return parsed.matchedPositionalsSet().stream()
                .flatMap(operand -> operand.originalStringValues().stream())
                .toList();
    }

    private static AssertionError unknown(String command) {
        return new AssertionError("Add to ExampleOutcome what 'devbench " + command + "' must have done.");
    }
}
