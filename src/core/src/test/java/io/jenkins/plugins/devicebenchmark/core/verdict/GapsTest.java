package io.jenkins.plugins.devicebenchmark.core.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.export.JUnitXml;
import io.jenkins.plugins.devicebenchmark.core.export.Markdown;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Outcome;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Variants;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Results that their thresholds do not fit. */
class GapsTest {
    private static final Series LONG = rate("phone", "scene", Map.of(), 100);
    private static final Series SHORT = rate("phone", "scene", Map.of("duration", "3s"), 30);

    private static Series rate(String profile, String name, Map<String, String> parameters, double level) {
        Run run = Run.of(DoubleStream.generate(() -> level).limit(600).toArray());
        return Series.of(new SeriesKey(profile, name, parameters), Metric.unitRate("frames/s", Sampling.STANDARD))
                .withRuns(Collections.nCopies(5, run));
    }

    private static Series on(String profile, String name) {
        return rate(profile, name, Map.of(), 100);
    }

    private static Series atWork(int work) {
        return rate("phone", "scene", Map.of(), 15_000.0 / work).withFacts(Map.of("work", String.valueOf(work)));
    }

    private static Thresholds approved(Series... series) {
        return Thresholds.candidates(Results.of(List.of(series)));
    }

    private static Judge judge(Series... approved) {
        return new Judge(Rule.DEFAULT, approved(approved));
    }

    private static Results run(Series... series) {
        return new Results(
                List.of(series),
                Stream.of(series).map(one -> Selection.of(one.key())).toList());
    }

    @Test
    void shouldNotLetOtherParametersSwitchTheGateOff() {
        Assessment alone = judge(LONG).assess(run(SHORT));

        assertThat(alone.outcome()).isEqualTo(Outcome.INCOMPLETE);
        assertThat(alone.series().get(0).judgement().reason()).contains("other parameters", "not compared: scene.");
        assertThat(Thresholds.candidates(alone.results()).find(SHORT.key())).isPresent();
    }

    @Test
    void shouldStayGreenForAFirstBuildANewNameANewModelAndAFurtherVariant() {
        Judge judge = judge(LONG);
        Assessment both = judge.assess(run(LONG, SHORT));

        assertThat(List.of(
                        judge().assess(run(SHORT)),
                        judge.assess(run(on("phone", "new"))),
                        judge.assess(run(SHORT.withKey(SHORT.key().withProfile("tablet")))),
                        both,
                        judge.assess(run(SHORT), both)))
                .extracting(Assessment::outcome)
                .containsOnly(Outcome.UNJUDGED);
        assertThat(judge.assess(run(SHORT), both).unexercised()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "one, two, one, INCOMPLETE, 2",
        "two, one, one, PASSED, 2",
        "two, default, default, PASSED, 2",
        "one, two, three, UNJUDGED, 3",
        "one, two, default, INCOMPLETE, 3",
        "default, two, three, INCOMPLETE, 3"
    })
    void shouldMissOnlyWhatTheMeasuredModelsLack(
            String withTwo, String withOne, String measured, Outcome outcome, int unexercised) {
        Judge judge = judge(on(withTwo, "a"), on(withTwo, "b"), on(withOne, "a"));

        Assessment assessment = judge.assess(Results.of(List.of(on(measured, "a"))));

        assertThat(assessment.outcome()).isEqualTo(outcome);
        assertThat(assessment.unexercised()).isEqualTo(unexercised);
    }

    @Test
    void shouldCountUnexercisedThresholdsInEverySummary(@TempDir Path folder) throws IOException {
        new Archive(run(LONG), Rule.DEFAULT, approved(LONG, SHORT, on("tablet", "scene"))).writeTo(folder);
        Assessment stored = Archive.read(folder);

        assertThat(stored.outcome()).isEqualTo(Outcome.PASSED);
        assertThat(folder.resolve(Archive.RESULTS)).content().contains("\"unexercised\": 2");
        assertThat(List.of(
                        String.join("\n", Report.of(stored).lines()),
                        Markdown.write(Report.of(stored)),
                        JUnitXml.write(Report.of(stored))))
                .allMatch(text -> text.contains("2 approved thresholds were not compared with any result."));
    }

    @ParameterizedTest
    @CsvSource({
        "50, 100, INCONCLUSIVE, 'approved at work 50, and ran at work 100'",
        "150, 100, INCONCLUSIVE, 'approved at work 150, and ran at work 100'",
        "50, 50, PASS, ''",
        "100, 150, FAIL, 'It did 150% of the approved work'",
        "100, 50, PASS, 'It did 50% of the approved work'"
    })
    void shouldJudgeAnotherWorkOnlyByTheStandardOne(int approved, int measured, Verdict verdict, String reason) {
        JudgedSeries judged = judge(atWork(approved)).judge(atWork(measured));

        assertThat(judged.verdict()).isEqualTo(verdict);
        assertThat(judged.judgement().reason()).contains(reason);
    }

    @Test
    void shouldNotPoolTwoWorksIntoOneThreshold() {
        Series pool = Variants.pooled(List.of(atWork(100), atWork(50)));

        assertThat(pool.problem().orElseThrow().message()).contains("the work is '100' in one and '50' in the other");
        assertThat(approved(pool).all()).isEmpty();
    }

    @Test
    void shouldSpendNoRerunsOrPairsOnAnotherWorkUnlessArgumentsNameTheControl() {
        Judge judge = judge(atWork(50));
        Series once = atWork(100).withRuns(atWork(100).runs().subList(0, 1));
        Series paired = once.withControl(Control.named("approved", Optional.of(Digest.of("a subject"))));

        assertThat(judge.need(once, 1)).isEqualTo(Need.NOTHING);
        assertThat(judge.need(paired, 1)).isEqualTo(Need.NOTHING);
        assertThat(judge.judge(paired).judgement().reason()).contains("approved at work 50");
        assertThat(judge.need(once.withControl(Control.named("90% work", Optional.empty())), 1))
                .isEqualTo(Need.PAIR);
    }

    @Test
    void shouldNameOnlyAFewOfTheProfilesThatHaveASeries() {
        Thresholds many = Thresholds.candidates(Results.of(
                IntStream.range(0, 9).mapToObj(index -> on("p" + index, "a")).toList()));

        assertThat(new Judge(Rule.DEFAULT, many)
                        .judge(on("new", "a"))
                        .judgement()
                        .reason())
                .endsWith("p0, p1, p2 and 6 more.");
    }
}
