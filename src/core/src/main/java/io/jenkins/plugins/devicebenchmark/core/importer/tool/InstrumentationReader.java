package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import io.jenkins.plugins.devicebenchmark.core.format.Limits;
import io.jenkins.plugins.devicebenchmark.core.model.Decimal;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Trace;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** The metrics in the raw output of {@code am instrument}: those of AOSP's perftests, of androidx, and plain numbers. */
public final class InstrumentationReader {
    /** The name of the series that carries a problem of the whole launch. */
    public static final String LAUNCH = "instrumentation";

    private static final String SAMPLES = "samples";
    /** Before version 1.1 androidx sent the statistics of its time without a name. */
    private static final Pattern STATISTIC = Pattern.compile("(?:(.+)_)?(median|mean|min|max|stddev|standardDeviation"
            + "|iteration|cv|percentile\\d{1,3}|p\\d\\d|samples)(?: \\(ns\\))?");

    private static final Pattern SNAKE = Pattern.compile("_([a-z0-9])");
    private static final Pattern SAMPLE = Pattern.compile("[^\\s,\\[\\]]+");
    private static final List<String> HEADLINES = List.of("median", "p50", "mean", "percentile50", "min", "max");
    private static final MetricName NANOSECONDS = MetricName.of("ns");

    private final InstrumentedTest test;
    private final Findings findings;
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> statistics = new LinkedHashMap<>();
    private final Map<String, StringBuilder> samples = new HashMap<>();
    private final Map<String, Double> plain = new LinkedHashMap<>();
    private final List<Trace> traces;
    private boolean measured;

    private InstrumentationReader(InstrumentedTest test, Findings findings) {
        this.test = test;
        this.findings = findings;
        // These are paths on the device. Whoever pulls the files puts them beside the output.
        traces = Findings.fewTraces(test.reports().stream()
                .flatMap(report -> report.keySet().stream()
                        .filter(key -> key.startsWith("additionalTestOutputFile_"))
                        .map(key -> Trace.at(
                                InstrumentationParser.firstLine(report, key).strip())))
                .map(onDevice -> Trace.at(onDevice.fileName())));
    }

    public static boolean describes(String text) {
        return InstrumentationParser.MARKER.matcher(text).find();
    }

    /** The series of one test, under the default profile. They carry its problem, if it has one. */
    public static List<Series> series(InstrumentedTest test) {
        return findingsOf(test).directed();
    }

    /** The metrics that {@link #series} leaves out, because their names do not tell which way is better. */
    public static List<String> undirected(InstrumentedTest test) {
        Findings findings = findingsOf(test);
        return findings.series().stream()
                .filter(one -> !findings.isDirected(one))
                .map(one -> one.key().name())
                .toList();
    }

    private static Findings findingsOf(InstrumentedTest test) {
        Findings findings = new Findings(test.name());
        new InstrumentationReader(test, findings).read();
        return findings;
    }

    /** Several launches in one file are several runs. */
    public static void read(String text, Findings findings) {
        for (Instrumentation launch : InstrumentationParser.parse(text, findings.source())) {
            launch.tests().forEach(test -> new InstrumentationReader(test, findings).read());
            InstrumentedTest whole =
                    new InstrumentedTest(LAUNCH, "", InstrumentedTest.Status.PASSED, "", List.of(launch.result()));
            new InstrumentationReader(whole, findings).readMetrics();
            launch.problem().ifPresent(problem -> findings.pool(Findings.unmeasured(LAUNCH, problem)));
        }
    }

    private void read() {
        if (test.status() == InstrumentedTest.Status.IGNORED) {
            findings.remark("Ignored by the runner", test.name());
            return;
        }
        readMetrics();
        if (!measured) {
            test.problem()
                    .ifPresentOrElse(
                            problem -> findings.pool(Findings.unmeasured(test.name(), problem)),
                            () -> findings.remark("Passed without reporting a metric", test.name()));
        }
    }

    private void readMetrics() {
        test.reports().forEach(report -> report.keySet().forEach(key -> sort(key, report)));
        if (statistics.containsKey("time_nanos") || statistics.containsKey("timeNs")) {
            statistics.remove("");
        }
        if (statistics.containsKey("")) {
            // The number of iterations, in that old form.
            plain.remove("count");
        }
        statistics.forEach(this::addStatistics);
        plain.forEach((key, value) -> add("." + key, MetricName.of(key), Kind.SUMMARY, Run.of(value), key));
    }

    private void sort(String fullKey, Map<String, String> report) {
        Suppressed key = Suppressed.in(fullKey);
        String value = InstrumentationParser.firstLine(report, fullKey);
        Matcher statistic = STATISTIC.matcher(key.name());
        if (!statistic.matches() || (statistic.group(1) == null && SAMPLES.equals(statistic.group(2)))) {
            Decimal.parse(value).ifPresent(number -> plain.put(key.name(), number));
            return;
        }
        key.report(facts, findings);
        String subject = Objects.toString(statistic.group(1), "");
        Map<String, String> known = statistics.computeIfAbsent(subject, unused -> new LinkedHashMap<>());
        if (SAMPLES.equals(statistic.group(2))) {
            samples.computeIfAbsent(subject, unused -> new StringBuilder())
                    .append(value)
                    .append(',');
        } else {
            known.put(statistic.group(2), value);
        }
        Limits.SERIES.check(statistics.size(), findings.source());
    }

    private void addStatistics(String subject, Map<String, String> values) {
        Optional<String> part = partOfMethod(subject);
        // androidx always sends a minimum or a P50, and never a mean with a name.
        boolean androidx = subject.isEmpty()
                || (part.isEmpty()
                        && !samples.containsKey(subject)
                        && !values.containsKey("mean")
                        && (values.containsKey("min") || values.containsKey("p50")));
        String metric = subject.isEmpty() ? "timeNs" : camelCase(subject);
        String suffix = androidx ? "." + metric : part.orElse("." + subject);
        MetricName meaning = androidx ? MetricName.ofAndroidx(metric) : NANOSECONDS;
        Optional<String> headline =
                HEADLINES.stream().filter(values::containsKey).findFirst();
        OptionalDouble figure = Decimal.parse(headline.map(values::get).orElse(""));
        if (samples.containsKey(subject)) {
            double[] raw = parseSamples(samples.get(subject));
            Run run = raw.length == 0 ? Run.of() : Run.of(raw).withFigure(figure.orElse(new Median().evaluate(raw)));
            add(suffix, meaning, Kind.SAMPLES, run.withFacts(values), subject);
        } else if (headline.isPresent()) {
            add(suffix, meaning, Kind.SUMMARY, Run.of(figure.stream().toArray()).withFacts(values), subject);
        }
        for (String tail : List.of("p90", "p95", "p99")) {
            Decimal.parse(values.getOrDefault(tail, ""))
                    .ifPresent(value -> add(
                            suffix + "." + tail.toUpperCase(Locale.ROOT),
                            meaning,
                            Kind.SUMMARY,
                            Run.of(value),
                            subject));
        }
    }

    /** None if any is damaged. */
    private double[] parseSamples(CharSequence list) {
        Limits.SAMPLES.check(SAMPLE.matcher(list).results().count(), findings.source());
        double[] all = SAMPLE.matcher(list)
                .results()
                .mapToDouble(found -> Decimal.parse(found.group()).orElse(Double.NaN))
                .toArray();
        return Arrays.stream(all).anyMatch(Double::isNaN) ? new double[0] : all;
    }

    /** A perftest's keys start with its method's name, which some reporters give without "test" in front. */
    private Optional<String> partOfMethod(String subject) {
        return Stream.of(test.method(), test.method().replaceFirst("^test", ""))
                .filter(name -> !name.isEmpty() && subject.regionMatches(true, 0, name, 0, name.length()))
                .map(name -> subject.substring(name.length()))
                .filter(rest -> rest.isEmpty() || rest.startsWith("_"))
                .map(rest -> rest.replaceFirst("^_", "."))
                .findFirst();
    }

    /** Back to the name that the metric has in androidx's JSON. */
    private static String camelCase(String key) {
        return SNAKE.matcher(key.replaceFirst("_nanos$", "_ns").replaceFirst("_millis$", "_ms"))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }

    private void add(String suffix, MetricName meaning, Kind kind, Run run, String statusKey) {
        Series series = Series.of(
                        SeriesKey.of(SeriesKey.DEFAULT_PROFILE, test.name() + suffix), meaning.metric(kind), run)
                .withFacts(facts)
                .withFacts(meaning.facts())
                .withFacts(Map.of("statusKey", statusKey));
        Optional<Problem> problem = test.problem()
                .or(() -> run.samples().size() > 0
                        ? Optional.empty()
                        : Optional.of(Problem.error("what the test sent as " + Findings.quote(statusKey)
                                + " is no number. Check the test.")));
        findings.pool(problem.map(series::withProblem).orElse(series));
        findings.trace(series.key(), traces);
        if (meaning.better().isPresent()) {
            measured = true;
        } else {
            findings.markUndirected(series.key());
        }
    }
}
