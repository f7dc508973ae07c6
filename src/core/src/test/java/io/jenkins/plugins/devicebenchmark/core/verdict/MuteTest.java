package io.jenkins.plugins.devicebenchmark.core.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.export.JUnitXml;
import io.jenkins.plugins.devicebenchmark.core.export.Markdown;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdFile;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.gate.Target;
import io.jenkins.plugins.devicebenchmark.core.importer.ReferenceFolder;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.MuteProposals;
import io.jenkins.plugins.devicebenchmark.core.ledger.Proposal;
import io.jenkins.plugins.devicebenchmark.core.ledger.ProvisosInForce;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.ledger.Verification;
import io.jenkins.plugins.devicebenchmark.core.model.Budget;
import io.jenkins.plugins.devicebenchmark.core.model.Budgets;
import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Mute;
import io.jenkins.plugins.devicebenchmark.core.model.Outcome;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Provisos;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MuteTest {
    private static final LocalDate TODAY = LocalDate.of(2030, 1, 10);
    private static final SeriesKey FLAKY = SeriesKey.of("bench", "flaky");
    private static final Metric MS = Metric.samples("ms", Direction.LOWER);

    @TempDir
    private Path folder;

    private static Series series(String name, double millis) {
        return Series.of(
                SeriesKey.of("bench", name),
                MS,
                Run.of(IntStream.range(0, 20)
                        .mapToDouble(at -> millis * (1 + at / 1e4))
                        .toArray()));
    }

    private static Thresholds muted() {
        return Thresholds.candidates(Results.of(List.of(series("flaky", 100), series("steady", 100))))
                .withProvisos(new Provisos(
                        Map.of(FLAKY, new Mute(TODAY.plusDays(5), "ada", "Bug\n812")), Map.of(), Map.of()));
    }

    private static Report report(Thresholds thresholds, Series... all) {
        return Report.of(new Judge(Rule.DEFAULT, thresholds).assess(Results.of(List.of(all))));
    }

    @Test
    void shouldShowWhatItWouldHaveBeenAndCountItEverywhere() {
        Report report = report(muted(), series("flaky", 150), series("steady", 100));

        assertThat(report.headline()).isEqualTo("Passed: 1 muted, 1 passed.");
        assertThat(report.concerns()).isEmpty();
        assertThat(String.join("\n", report.lines()))
                .contains(
                        "MUTED         flaky",
                        "Muted until 2030-01-15 by ada (\"Bug 812\"). It would have failed.\n" + " ".repeat(14)
                                + "50.0% higher")
                .contains("Muted: 1 series, of which 1 would have failed.");
        assertThat(JUnitXml.write(report)).contains("<skipped", "skipped=\"1\"", "failures=\"0\"");
        assertThat(Markdown.write(report)).contains("| muted | flaky |", "It would have failed");
    }

    @Test
    void shouldNeverCallAMutedSeriesPassedNorABuildOfNothingElse() {
        Report report = report(muted().with(muted().find(FLAKY).stream().toList()), series("flaky", 100));

        assertThat(report.assessment().series().get(0).judgement().unmuted()).isEqualTo(Verdict.PASS);
        assertThat(report.headline()).startsWith("Measured: 1 muted.");
        assertThat(report.assessment().outcome()).isEqualTo(Outcome.UNJUDGED);
    }

    @Test
    void shouldCoverABudgetButNoOtherSeriesAndNoLackOfMeasurement() {
        Thresholds budgeted = muted().withBudgets(new Budgets(Map.of(FLAKY, List.of(Budget.parse("under 90 ms")))));
        assertThat(report(budgeted, series("flaky", 100)).lines())
                .anyMatch(line -> line.endsWith("It would have failed."))
                .anyMatch(line -> line.contains("The budget 'under 90 ms' is broken"));
        assertThat(report(muted(), series("steady", 150)).outcome()).isEqualTo(Outcome.REGRESSED);

        for (Problem.Cause cause : Problem.Cause.values()) {
            Report report = report(
                    budgeted, series("flaky", 150).withProblem(new Problem(cause, "Lost.")), series("steady", 100));
            assertThat(report.concerns()).as(cause.name()).containsExactly(Concern.of(cause));
        }
    }

    @Test
    void shouldBeMeasuredAgainLikeAnyOther() {
        assertThat(new Judge(Rule.DEFAULT, muted()).needsRerun(series("flaky", 150)))
                .isTrue();
    }

    @Test
    void shouldBeArchivedWithTheBuildAndStayOutOfFilesThatPeopleKeep() throws IOException {
        Results results = Results.of(List.of(series("flaky", 150)));
        Archive archive = new Archive(results, Rule.DEFAULT, muted());
        archive.writeTo(folder);

        assertThat(Archive.read(folder)).isEqualTo(archive.assessment());
        Thresholds applied = ReferenceFolder.read(folder.resolve(Archive.APPLIED));
        assertThat(new Judge(Rule.stored(applied.rule()), applied).assess(results))
                .isEqualTo(archive.assessment());

        assertThat(ThresholdFile.write(muted())).doesNotContain("mutes");
        byte[] byHand = ThresholdsJson.write(muted()).getBytes(StandardCharsets.UTF_8);
        assertThatThrownBy(() -> ThresholdFile.parseGate(byHand, "perf.json"))
                .hasMessageContaining("through the ledger");
        Path file = Files.write(Files.createDirectory(folder.resolve("git")).resolve("perf.json"), byHand);
        assertThatThrownBy(() -> ReferenceFolder.read(file)).hasMessageContaining("through the ledger");
        assertThat(Target.filling(Thresholds.NONE, muted()).provisos()).isEqualTo(Provisos.NONE);
    }

    @Test
    void shouldEndOnItsDayOrEarlierByAnEntry() throws IOException {
        Ledger ledger = new Ledger(folder);
        Administration ada = new Administration(ledger, new Signature("ada", Instant.EPOCH, "Flaky"));
        ada.approve(List.of(Artifact.of("a test", muted().withProvisos(Provisos.NONE))), key -> true);
        Function<String, Proposal> until =
                day -> MuteProposals.muting(FLAKY::equals, day, TODAY, List.of(), Optional.empty());

        assertThat(ada.make(until.apply("15 Jan 2030")).describe()).isEqualTo("Set the mute of flaky until 2030-01-15");
        ProvisosInForce provisos = new ProvisosInForce(ledger.inForce());
        assertThat(provisos.on(LocalDate.of(2030, 1, 14)).mutes()).containsOnlyKeys(FLAKY);
        assertThat(provisos.on(LocalDate.of(2030, 1, 15)).mutes()).isEmpty();
        assertThatThrownBy(() -> until.apply("today")).hasMessageContaining("would have ended already");

        ada.make(MuteProposals.ending(key -> true, TODAY));
        assertThat(new ProvisosInForce(ledger.inForce()).mutes()).isEmpty();
        assertThatThrownBy(() -> ada.make(MuteProposals.ending(key -> true, TODAY)))
                .hasMessageContaining("is muted");
        assertThat(Verification.of(ledger).faults()).isEmpty();
    }
}
