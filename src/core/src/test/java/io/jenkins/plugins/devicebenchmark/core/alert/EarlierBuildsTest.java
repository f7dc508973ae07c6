package io.jenkins.plugins.devicebenchmark.core.alert;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.importer.ReferenceFolder;
import io.jenkins.plugins.devicebenchmark.core.importer.ResultFolder;
import io.jenkins.plugins.devicebenchmark.core.model.Acceptance;
import io.jenkins.plugins.devicebenchmark.core.model.Allowance;
import io.jenkins.plugins.devicebenchmark.core.model.ChangeUnit;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.Provisos;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.verdict.Earlier;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the evidence of a book does to verdicts. */
class EarlierBuildsTest {
    @TempDir
    private Path folder;

    private Nights job;

    @BeforeEach
    void approve() {
        job = new Nights(folder.resolve("book"));
        job.approve(100, "a/x");
    }

    @Test
    void shouldFailALastingSlowdownAndPassItsFixAtOnce() throws IOException {
        assertThat(job.run("a/x", 100, 106, 106, 106, 106)).isEqualTo("piiff");
        assertThat(job.judgement().reason())
                .contains("the 4 builds from build 2 to this one")
                .doesNotContain("Measure more runs");
        assertThat(job.run("a/x", 100)).isEqualTo("p");
    }

    @Test
    void shouldStayRedWhenTheGoodBuildsHaveLeftTheWindow() throws IOException {
        job.repeat(60, () -> List.of(job.at("a/x", 106)));

        assertThat(job.run("a/x", 106, 106)).isEqualTo("ff");
    }

    @Test
    void shouldConfirmAgainstAThresholdOfOneRun() throws IOException {
        job.use(Thresholds.of(List.of(Threshold.of(job.at("a/x", 100)))));

        assertThat(job.run("a/x", DoubleStream.generate(() -> 110).limit(14).toArray()))
                .matches("iii+f+");
    }

    @Test
    void shouldNotCountAnotherBranchApprovalOrSystem() throws IOException {
        assertThat(job.run("a/x", 100, 106, 106, 106)).endsWith("f");

        job.switchTo("release");
        assertThat(job.run("a/x", 106)).isEqualTo("i");

        job.switchTo("main");
        job.next(job.at("a/x", 106).withFacts(Map.of("os", "16")));
        assertThat(job.judgement().verdict()).isEqualTo(Verdict.INCONCLUSIVE);

        job.approve(101, "a/x");
        assertThat(job.run("a/x", 106)).isEqualTo("i");
    }

    @Test
    void shouldStopBelievingAFlakySeriesButNeverPassItsSlowdown() throws IOException {
        assertThat(job.run("a/x", 100, 130, 100, 100, 130, 100, 100, 130, 100, 100))
                .isEqualTo("pfppfppipp");
        assertThat(job.run("a/x", 180, 180, 180, 180, 180, 100, 100, 100))
                .as("beyond all its cries")
                .isEqualTo("fffffppp");
        assertThat(job.run("a/x", DoubleStream.generate(() -> 130).limit(14).toArray()))
                .matches("i+f+");
    }

    @Test
    void shouldNotTakeAnOlderLevelForCries() throws IOException {
        job.use(Thresholds.NONE);
        job.run("a/x", 200, 200, 100, 100, 100, 100, 100);
        job.approve(100, "a/x");

        assertThat(job.run("a/x", 130)).isEqualTo("f");
    }

    @Test
    void shouldTakeAnAcceptedLevelAsApprovedAndConfirmWhatGoesBeyondIt() throws IOException {
        assertThat(job.run("a/x", 100, 100, 100, 100, 100, 100)).isEqualTo("pppppp");
        job.use(job.thresholds().plus(accepted(job.thresholds().all().get(0).value())));

        assertThat(job.run("a/x", 120, 120, 120, 120, 120, 120, 120, 120)).isEqualTo("pppppppp");
        assertThat(job.brief()).isEmpty();
        assertThat(job.run("a/x", 128, 128, 128, 128, 128)).matches("ii+f+");
        assertThat(job.brief()).containsExactly("code open 15 a/x");
    }

    @Test
    void shouldOpenNoAlertForWhatIsAcceptedAgainstAControl() throws IOException {
        for (int build = 1; build <= 16; build++) {
            Series candidate = job.at("a/x", build < 9 ? 100 : 120);
            Run control = candidate.runs().get(0).scaled(build == 9 ? 1 / 1.2 : 1);
            job.use(Thresholds.NONE.plus(build == 9 ? accepted() : Provisos.NONE));
            job.next(candidate.withControl(new Control(
                    "parent",
                    Optional.empty(),
                    List.of(control),
                    1,
                    Collections.nCopies(30, new Pair(candidate.runs().get(0), control, true, 1)))));
            assertThat(job.judgement().verdict()).isEqualTo(Verdict.PASS);
        }
        assertThat(job.brief()).isEmpty();
    }

    /** @param level of the threshold that it has landed on, if it has */
    private static Provisos accepted(double... level) {
        Allowance allowance =
                new Allowance(20, ChangeUnit.PERCENT, DoubleStream.of(level).findAny(), Optional.empty());
        return Provisos.accepting(Map.of(Nights.key("a/x"), new Acceptance("7", allowance, "ada", "Intended")));
    }

    @Test
    void shouldArchiveWhatItUsedForTheseResultsAlone() throws IOException {
        job.run("a/x", 100, 106, 106);
        Thresholds thresholds = job.thresholds();
        Results results = Results.of(List.of(job.at("a/x", 106)));
        Archive archive = new Archive(
                results,
                new Judge(Rule.DEFAULT, thresholds).after(new AlertBook(folder.resolve("book")).before(4, "main")));
        archive.writeTo(folder.resolve("build"));

        Path reference = folder.resolve("build/thresholds");
        Earlier archived = Archive.earlierOf(reference, ResultFolder.read(folder.resolve("build")))
                .orElseThrow();
        assertThat(archive.assessment().count(Verdict.FAIL)).isOne();
        assertThat(new Judge(Rule.DEFAULT, ReferenceFolder.read(reference))
                        .after(archived)
                        .assess(results))
                .isEqualTo(archive.assessment());
        assertThat(Archive.earlierOf(reference, Results.of(List.of(job.at("a/x", 106)))))
                .isEmpty();
    }
}
