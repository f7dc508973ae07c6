package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.chart.Pairing;
import io.jenkins.plugins.devicebenchmark.core.chart.Picture;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Everything that a page says about one judged series. Jenkins and the standalone report share it. */
public final class SeriesView implements Listed {
    private final JudgedSeries judged;
    private final Series series;

    public SeriesView(JudgedSeries judged) {
        this.judged = judged;
        this.series = judged.series();
    }

    public static List<SeriesView> worstFirst(Assessment assessment) {
        return TextSummary.worstFirst(assessment).stream().map(SeriesView::new).toList();
    }

    @Override
    public SeriesKey key() {
        return series.key();
    }

    /** As it is spelled in files, which also serves as a class of style. */
    public String verdict() {
        return Words.of(judged.verdict());
    }

    @Override
    public String state() {
        return verdict();
    }

    /** Whether it has a value that could be approved, and a point on its trend. */
    public boolean measured() {
        return series.problem().isEmpty() && series.value().isPresent();
    }

    public String margin() {
        return judged.judgement()
                .comparison()
                .map(found -> Figures.margin(found.margin(), series.metric().kind()))
                .orElse(Figures.NONE);
    }

    /** The numbers behind the verdict, such as the Sign Test's counts. */
    public Table evidence() {
        return new Table(
                List.of("Figure", "Value"),
                judged.judgement().comparison().stream()
                        .flatMap(found -> found.evidence().entrySet().stream())
                        .map(figure -> List.of(inWords(figure.getKey()), small(figure.getValue())))
                        .toList());
    }

    public String reason() {
        return judged.judgement().reason();
    }

    public String value() {
        return Figures.quantity(series.value(), series.metric().unit());
    }

    public String threshold() {
        return judged.threshold()
                .map(found -> Figures.quantity(
                        found.value(), found.reference().metric().unit()))
                .orElse(Figures.NONE);
    }

    public String change() {
        return judged.judgement()
                .comparison()
                .map(found -> Figures.change(found.change(), series.metric().kind()))
                .orElse(Figures.NONE);
    }

    public boolean improved() {
        return judged.judgement()
                .comparison()
                .filter(Judgement.Comparison::improved)
                .isPresent();
    }

    /** Whether the reason says more than the verdict does. */
    @Override
    public boolean noteworthy() {
        return improved()
                || series.problem().isPresent()
                || judged.verdict() == Verdict.FAIL
                || judged.verdict() == Verdict.INCONCLUSIVE;
    }

    public String direction() {
        return Words.of(series.metric().better()) + " is better";
    }

    /** The statistics of the samples that count, from all runs, beside the threshold's. */
    public Table statistics() {
        List<DescriptiveStatistics> columns = new ArrayList<>(List.of(describe(series, series.runs())));
        List<String> headings = new ArrayList<>(List.of(series.metric().unit(), "Test"));
        judged.threshold().map(Threshold::effective).ifPresent(reference -> {
            columns.add(describe(reference, reference.runs()));
            headings.add("Threshold");
        });
        List<List<String>> rows = new ArrayList<>();
        measures()
                .forEach((name, measure) ->
                        rows.add(Stream.concat(Stream.of(name), columns.stream().map(column -> cell(column, measure)))
                                .toList()));
        return new Table(headings, rows);
    }

    /** Each run, reruns included. */
    public Table runs() {
        List<List<String>> rows = new ArrayList<>();
        for (Run run : series.runs()) {
            DescriptiveStatistics samples = describe(series, List.of(run));
            rows.add(List.of(
                    Integer.toString(rows.size() + 1),
                    cell(samples, DescriptiveStatistics::getMean),
                    cell(samples, DescriptiveStatistics::getStandardDeviation),
                    Long.toString(samples.getN()),
                    run.facts().entrySet().stream()
                            .map(fact -> fact.getKey() + ": " + fact.getValue())
                            .collect(Collectors.joining(", "))));
        }
        return new Table(List.of("Run", "Mean", "Standard deviation", "Samples", "Conditions"), rows);
    }

    /** The device and settings; beside the threshold's where any differs. */
    public Table facts() {
        Map<String, String> approved =
                judged.threshold().map(found -> found.reference().facts()).orElse(series.facts());
        boolean same = approved.equals(series.facts());
        Set<String> names = new LinkedHashSet<>(series.facts().keySet());
        names.addAll(approved.keySet());
        List<List<String>> rows = new ArrayList<>();
        for (String name : names) {
            String own = series.facts().getOrDefault(name, Figures.NONE);
            String other = approved.getOrDefault(name, Figures.NONE);
            rows.add(same ? List.of(name, own) : List.of(name, own, own.equals(other) ? "the same" : other));
        }
        return new Table(same ? List.of("Fact", "Test") : List.of("Fact", "Test", "Threshold"), rows);
    }

    /** The second-by-second graph, the phases or the samples; none if nothing was measured. */
    public List<Picture> pictures() {
        return series.value().isEmpty()
                ? List.of()
                : List.of(new Pairing(
                                "Test", series, "Threshold", judged.threshold().map(Threshold::effective))
                        .picture());
    }

    /** Such as "required reruns" for {@code requiredReruns}. */
    private static String inWords(String name) {
        return "pValue".equals(name)
                ? "p-value"
                : name.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    }

    /** A p-value may have a hundred leading zeros. */
    private static String small(double value) {
        return value > 0 && value < 1e-4 ? String.format(Locale.ROOT, "%.1e", value) : Figures.number(value);
    }

    private Map<String, ToDoubleFunction<DescriptiveStatistics>> measures() {
        Map<String, ToDoubleFunction<DescriptiveStatistics>> measures = new LinkedHashMap<>();
        measures.put("Mean", DescriptiveStatistics::getMean);
        measures.put("Median", samples -> samples.getPercentile(50));
        if (series.metric().kind() == Kind.UNIT_RATE) {
            measures.put("5th percentile", samples -> samples.getPercentile(5));
            measures.put("1st percentile", samples -> samples.getPercentile(1));
        } else {
            measures.put("First quartile", samples -> samples.getPercentile(25));
            measures.put("Third quartile", samples -> samples.getPercentile(75));
        }
        measures.put("Minimum", DescriptiveStatistics::getMin);
        measures.put("Maximum", DescriptiveStatistics::getMax);
        measures.put("Standard deviation", DescriptiveStatistics::getStandardDeviation);
        measures.put("Samples", DescriptiveStatistics::getN);
        return measures;
    }

    private static DescriptiveStatistics describe(Series owner, List<Run> runs) {
        return new DescriptiveStatistics(runs.stream()
                .flatMapToDouble(run -> owner.metric().measured(run).stream())
                .toArray());
    }

    private static String cell(DescriptiveStatistics samples, ToDoubleFunction<DescriptiveStatistics> measure) {
        return samples.getN() == 0 ? Figures.NONE : Figures.number(measure.applyAsDouble(samples));
    }
}
