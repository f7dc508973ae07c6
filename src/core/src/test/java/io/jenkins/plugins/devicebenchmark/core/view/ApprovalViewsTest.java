package io.jenkins.plugins.devicebenchmark.core.view;

import static io.jenkins.plugins.devicebenchmark.core.history.Builds.judged;
import static io.jenkins.plugins.devicebenchmark.core.history.Builds.series;
import static io.jenkins.plugins.devicebenchmark.core.history.Builds.thresholds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.history.Builds;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Candidates;
import io.jenkins.plugins.devicebenchmark.core.ledger.Edit;
import io.jenkins.plugins.devicebenchmark.core.ledger.EntryTypes;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The review before an approval, and the history after it. */
class ApprovalViewsTest {
    private Ledger ledger;
    private Administration admin;

    @BeforeEach
    void openLedger(@TempDir Path folder) {
        ledger = new Ledger(folder);
        admin = new Administration(ledger, new Signature("ann", Builds.TIME, "A test"));
    }

    private static Artifact build(int number, Series... series) {
        return Artifact.of("build " + number, thresholds(series));
    }

    private static Series size(double kib) {
        return Series.of(SeriesKey.of("bench", "size"), Metric.summary("KiB", Direction.LOWER), Run.of(kib));
    }

    private ReviewView review(List<Artifact> builds) {
        return new ReviewView(new Candidates(builds, key -> true), ledger.inForce(), ledger.current(), Rule.DEFAULT);
    }

    private static List<String> told(EntryView entry) {
        return entry.amendments().stream()
                .map(one -> String.join(
                        " | ",
                        one.key().name() + " on " + one.key().profile(),
                        one.state() + one.change(),
                        one.from().value() + " " + one.from().details(),
                        one.to().value() + " " + one.to().details()))
                .toList();
    }

    @Test
    void shouldApproveTheValueRunsAndMarginThatTheReviewShowed() throws IOException {
        List<Artifact> builds = IntStream.rangeClosed(1, 5)
                .mapToObj(number -> build(number, size(number == 4 ? 5600 : 5120)))
                .toList();
        Candidacy row = review(builds).listing().rows().get(0);
        admin.approve(builds, key -> true);

        assertThat(List.of(row.difference().after(), row.runs())).containsExactly("5,216 KiB", "5");
        assertThat(new LedgerView(ledger).inForce())
                .extracting(one -> one.value() + " from " + one.runs())
                .containsExactly("5,216 KiB from 5");
        Judgement next = judged(ledger.current(), size(5120)).series().get(0).judgement();
        assertThat(row.margin())
                .isEqualTo(Figures.margin(next.comparison().orElseThrow().margin(), Kind.SUMMARY));
        assertThat(row.warnings())
                .containsExactly("A run of build 4 is far from the others: 5,600 KiB, where the median is 5,120 KiB.");
    }

    @Test
    void shouldShowTheNarrowerMarginThatAControlGets() throws IOException {
        Series once = series("a", 10).withRuns(series("a", 10).runs().subList(0, 1));
        List<Artifact> withSubject = List.of(build(1, once.withFacts(Map.of(Series.SUBJECT, "a".repeat(64)))));
        Candidacy first = review(withSubject).listing().rows().get(0);
        Candidacy alone = review(List.of(build(1, once))).listing().rows().get(0);
        admin.approve(List.of(build(1, once)), key -> true);
        admin.edit(key -> true, Edit.parse("", "", "9"));
        Candidacy edited = review(withSubject).listing().rows().get(0);

        assertThat(List.of(first, alone, edited))
                .extracting(row -> row.margin() + "/" + row.marginOfPairs())
                .containsExactly("5.0%/1.5%", "5.0%/", "9.0%/");
    }

    @Test
    void shouldSayWhatAnApprovalGivesUp() throws IOException {
        admin.approve(List.of(build(1, series("a", 10), series("b", 10))), key -> true);
        admin.edit(key -> "b".equals(key.name()), Edit.parse("1.01", "", "9"));
        Series[] once = Stream.of(series("a", 12), series("b", 10))
                .map(all -> all.withRuns(all.runs().subList(0, 1)))
                .toArray(Series[]::new);

        assertThat(review(List.of(build(2, once))).listing().rows())
                .extracting(row -> row.effects() + ", " + row.runs() + ", " + row.margin() + " " + row.warnings())
                .containsExactly(
                        "worse fewer, 6 \u2192 1, 1.5% \u2192 5.0% [6 runs give way to 1.]",
                        "similar fewer, 6 \u2192 1, 9.0% [6 runs give way to 1., The scale of 1.01 is dropped.]");
    }

    @Test
    void shouldStartWithOnlyWhatNeedsADecision() throws IOException {
        admin.approve(
                List.of(build(1, series("same", 10), series("slower", 10), series("faster", 10), series("gone", 1))),
                key -> true);
        Series[] now = {series("same", 10.01), series("slower", 20), series("faster", 5), series("added", 1)};
        Assessment verdicts = judged(ledger.current(), now);
        List<Artifact> second = List.of(build(2, now));

        assertThat(review(second).needingDecision(verdicts))
                .containsExactlyInAnyOrder(
                        now[1].key().id(), now[2].key().id(), now[3].key().id());
        assertThat(review(second).unmeasured(verdicts))
                .extracting(one -> one.key().name())
                .containsExactly("gone");
        admin.approve(second, key -> !"faster".equals(key.name()));
        assertThat(review(second).needingDecision(verdicts))
                .containsExactly(now[2].key().id());
    }

    @Test
    void shouldLeaveOutOfTheReviewWhatAnApprovalWouldNotPool() {
        List<Artifact> builds = List.of(
                build(1, series("a", 10), size(1).withFacts(Map.of("os", "14"))),
                build(2, series("a", 10), size(1).withFacts(Map.of("os", "15"))));
        ReviewView review = review(builds);

        assertThat(review.listing().rows()).extracting(Candidacy::runs).containsExactly("6");
        assertThat(String.join(" ", review.omissions()))
                .contains("build 2 repeat earlier ones", "One series is left out", "the OS build");
        assertThatThrownBy(() -> admin.approve(builds, key -> true)).hasMessageContaining("the OS build");
    }

    @Test
    void shouldTellEachEntryFromWhatToWhatEvenBesideADamagedFile() throws IOException {
        Artifact first = build(1, series("a", 10));
        admin.approve(List.of(first), key -> true);
        admin.approve(List.of(build(2, series("a", 12))), key -> true);
        admin.edit(key -> true, Edit.parse("", "", "7"));
        admin.revoke(key -> true);

        assertThat(EntryView.upTo(ledger, Integer.MAX_VALUE, 20))
                .flatMap(ApprovalViewsTest::told)
                .containsExactly(
                        "a on bench | revoked | 12 ms 6 runs, margin 7.0% | none ",
                        "a on bench | edited | 12 ms 6 runs | 12 ms 6 runs, margin 7.0%",
                        "a on bench | worse+20.0% | 10 ms 6 runs | 12 ms 6 runs",
                        "a on bench | new | none  | 10 ms 6 runs");
        Files.delete(ledger.folder().resolve(EntryTypes.THRESHOLDS.fileName(first.digest())));
        assertThat(EntryView.upTo(ledger, 3, 2))
                .extracting(
                        entry -> entry.act().number() + " " + entry.problem().contains("is missing"))
                .containsExactly("3 false", "2 true");
    }
}
