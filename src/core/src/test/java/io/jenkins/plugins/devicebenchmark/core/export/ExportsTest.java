package io.jenkins.plugins.devicebenchmark.core.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import java.io.StringReader;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class ExportsTest {
    private static final String MARKUP = "<b a=\"1\">&amp; ]]> | `x` *y* [z](u) \\|";

    @Test
    void shouldCountVerdictsAndKeepMarkupAsTextInXml() throws Exception {
        Element root = parse(JUnitXml.write(report(Arrays.stream(Verdict.values())
                .map(verdict -> judged(MARKUP + verdict.ordinal(), verdict, MARKUP + "\u0000\uD800")))));
        assertThat(Stream.of("tests", "failures", "errors", "skipped").map(root::getAttribute))
                .containsExactly("5", "1", "1", "2");
        Element failure = (Element) root.getElementsByTagName("failure").item(0);
        assertThat(failure.getAttribute("message")).endsWith(MARKUP + "\uFFFD\uFFFD");
        assertThat(((Element) failure.getParentNode()).getAttribute("name")).isEqualTo(MARKUP + Verdict.FAIL.ordinal());
        assertThat(root.getElementsByTagName("b").getLength()).isZero();
    }

    @Test
    void shouldReportAnErrorWhenNothingWasMeasured() throws Exception {
        assertThat(parse(JUnitXml.write(report(Stream.empty()))).getAttribute("errors"))
                .isEqualTo("1");
        assertThat(Markdown.write(report(Stream.empty()))).contains("nothing was measured");
    }

    @Test
    void shouldKeepMarkupMentionsAndAddressesAsTextInMarkdown() {
        String text = Markdown.write(
                report(Stream.of(judged(MARKUP, Verdict.FAIL, "@team fixes #12\n# at http://localhost/ www.x"))));
        assertThat(text)
                .contains(
                        "| fail | \\<b a=\"1\"\\>\\&amp; \\]\\]\\> \\| \\`x\\` \\*y\\* \\[z\\](u) \\\\\\| | 2 \\<u\\> |")
                .doesNotContain("@team", "#12", "://", "www.", "\n# at");
        assertThat(text.replace("\u2060", "")).contains("@team fixes #12 # at http://localhost/ www.x |");
    }

    @Test
    void shouldFitAComment() {
        Stream<JudgedSeries> many = IntStream.range(0, 2000)
                .mapToObj(index -> judged(
                        index + "*".repeat(900), index % 2 == 0 ? Verdict.PASS : Verdict.FAIL, "|".repeat(5000)));
        String text =
                Markdown.write(report(many), Optional.of("http://localhost/job/a/1/benchmarks/"), Optional.empty());
        assertThat(text).hasSizeLessThan(65_536).contains("1000 failed, 1000 passed", " more.", "[All results]");
        assertThat(text.indexOf("| fail |")).isBetween(0, text.indexOf("<details>"));
    }

    private static Report report(Stream<JudgedSeries> series) {
        return Report.of(new Assessment(series.toList(), List.of()));
    }

    private static JudgedSeries judged(String name, Verdict verdict, String reason) {
        Series series = Series.of(SeriesKey.of("<p>", name), Metric.samples("<u>", Direction.LOWER), Run.of(1, 3));
        return new JudgedSeries(series, Optional.empty(), Judgement.of(verdict, reason));
    }

    private static Element parse(String xml) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)))
                .getDocumentElement();
    }
}
