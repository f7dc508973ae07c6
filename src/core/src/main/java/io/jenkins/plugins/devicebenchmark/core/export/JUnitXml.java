package io.jenkins.plugins.devicebenchmark.core.export;

import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.core.view.Figures;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Verdicts as a JUnit report: a suite for each profile and a case for each series. A regression is a failure, what was
 * not measured or decided is an error, and a series without a threshold is skipped.
 */
public final class JUnitXml {
    public static final String FILE_NAME = "junit.xml";

    private static final String SUITE = "device-benchmark";
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    private final XMLStreamWriter xml;

    private JUnitXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static String write(Assessment assessment) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            new JUnitXml(xml)
                    .document(assessment.series().isEmpty() ? List.of(nothingMeasured()) : assessment.series());
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("Writing to memory cannot fail", e);
        }
        return text + "\n";
    }

    /** An empty report would count as a pass. */
    private static JudgedSeries nothingMeasured() {
        Series series = Series.of(SeriesKey.of(SeriesKey.DEFAULT_PROFILE, "benchmarks"), Metric.COMPILER)
                .withProblem(Problem.missing("Nothing was measured."));
        return new JudgedSeries(series, Optional.empty(), Judgement.of(Verdict.INCONCLUSIVE, "Nothing was measured."));
    }

    private void document(List<JudgedSeries> all) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        open(0, "testsuites");
        nameAndCounts(SUITE, all);
        Map<String, List<JudgedSeries>> byProfile = all.stream()
                .collect(Collectors.groupingBy(one -> one.series().key().profile(), TreeMap::new, Collectors.toList()));
        for (Map.Entry<String, List<JudgedSeries>> profile : byProfile.entrySet()) {
            open(1, "testsuite");
            nameAndCounts(profile.getKey(), profile.getValue());
            for (JudgedSeries judged : profile.getValue()) {
                testCase(judged);
            }
            close(1);
        }
        close(0);
    }

    private void nameAndCounts(String name, List<JudgedSeries> series) throws XMLStreamException {
        Assessment part = new Assessment(series, List.of());
        attribute("name", name);
        attribute("tests", series.size());
        attribute("failures", part.count(Verdict.FAIL));
        attribute("errors", part.count(Verdict.INCONCLUSIVE));
        attribute("skipped", part.count(Verdict.NO_THRESHOLD));
    }

    private void testCase(JudgedSeries judged) throws XMLStreamException {
        Series series = judged.series();
        String reason = judged.judgement().reason();
        open(2, "testcase");
        // Readers take what follows the last dot for the class.
        attribute("classname", SUITE + "." + series.key().profile().replace('.', '_'));
        attribute("name", series.key().label());
        if (judged.verdict() != Verdict.PASS) {
            open(
                    3,
                    switch (judged.verdict()) {
                        case FAIL -> "failure";
                        case NO_THRESHOLD -> "skipped";
                        default -> "error";
                    });
            if (judged.verdict() != Verdict.NO_THRESHOLD) {
                attribute("type", Words.of(Concern.of(judged).orElseThrow()));
            }
            attribute("message", reason);
            xml.writeEndElement();
        }
        String unit = series.metric().unit();
        open(3, "system-out");
        xml.writeCharacters(legal("Value: " + Figures.quantity(series.value(), unit) + "\n"
                + judged.threshold()
                        .map(threshold -> "Threshold: " + Figures.quantity(threshold.value(), unit) + "\n")
                        .orElse("")
                + reason));
        xml.writeEndElement();
        close(2);
    }

    private void open(int depth, String element) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
    }

    private void close(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }

    private void attribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, legal(value.toString()));
    }

    /** The writer escapes markup, but lets through the characters that no XML document may hold. */
    private static String legal(String text) {
        return NOT_XML.matcher(text).replaceAll("\uFFFD");
    }
}
