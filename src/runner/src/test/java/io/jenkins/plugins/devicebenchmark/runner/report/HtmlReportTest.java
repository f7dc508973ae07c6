package io.jenkins.plugins.devicebenchmark.runner.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HtmlReportTest {
    private static final String MARKUP = "\"><script>alert(1)</script>%s&";

    @Test
    void shouldKeepEveryNameAsTextAndNeedNothingElse() throws IOException {
        Run run = new Run(Samples.of(1, 2), Map.of(MARKUP, Samples.of(1, 2)), Map.of(MARKUP, MARKUP));
        Series measured = Series.of(
                        new SeriesKey(MARKUP, MARKUP, Map.of(MARKUP, MARKUP)),
                        Metric.samples(MARKUP, Direction.LOWER),
                        run)
                .withFacts(Map.of("os", MARKUP));
        Series broken =
                Series.of(SeriesKey.of("bench", "broken"), Metric.COMPILER).withProblem(Problem.error(MARKUP));
        Assessment assessment = new Judge(Rule.DEFAULT, Thresholds.NONE).assess(Results.of(List.of(measured, broken)));

        String html = new HtmlReport(MARKUP, List.of(MARKUP, MARKUP), List.of(assessment, assessment)).render();

        assertThat(html)
                .doesNotContain("<script", "http://", "https://")
                .contains(
                        "<title>&quot;&gt;&lt;script&gt;alert(1)&lt;/script&gt;%s&amp;</title>",
                        "title=\"Result 2: 1.5 &quot;&gt;&lt;script&gt;", "src=\"data:image/png");
    }
}
