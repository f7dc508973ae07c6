package io.jenkins.plugins.devicebenchmark.runner.latency;

import io.jenkins.plugins.devicebenchmark.core.importer.tool.AndroidxReader;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.InstrumentationReader;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.InstrumentedTest;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The samples behind the statistics that tests report: AOSP's perftests log them, and androidx writes a file.
 * ManualBenchmarkState logs only its first 100 samples and BenchmarkState its first 16, so a run's figure stays the
 * reported median, which is of all of them.
 */
final class RawSamples {
    private static final Pattern SUMMARY =
            Pattern.compile("(.+?) ?Summary: median=(\\d{1,18})ns, .*?iteration=(\\d{1,9}), (.*)");

    /** A number counts only with what follows it, since logcat cuts long lines anywhere. */
    private static final Pattern SAMPLE = Pattern.compile("(?:\\[|, |result is )(\\d{1,18})(?=[,\\]])");

    private final Map<String, Logged> logged = new HashMap<>();
    private final List<Series> written;

    private record Logged(double[] samples, int iterations) {}

    private RawSamples(List<String> log, List<Series> written) {
        this.written = written;
        for (String line : log) {
            Matcher summary = SUMMARY.matcher(line);
            if (summary.matches()) {
                double[] samples = SAMPLE.matcher(summary.group(4))
                        .results()
                        .mapToDouble(found -> Long.parseLong(found.group(1)))
                        .toArray();
                logged.put(
                        summary.group(1) + " " + summary.group(2),
                        new Logged(samples, Integer.parseInt(summary.group(3))));
            }
        }
    }

    /** @param json empty if there is no such file */
    static RawSamples read(List<String> log, String json, Progress progress) {
        try {
            return new RawSamples(log, json.isBlank() ? List.of() : AndroidxReader.series(json, "benchmarkData.json"));
        } catch (InputException e) {
            progress.say("Going on with the tests' own statistics, without their samples: " + e.getMessage());
            return new RawSamples(log, List.of());
        }
    }

    /** The series of a test that has passed, each with its samples if they can be had. */
    List<Series> seriesOf(InstrumentedTest test) {
        Map<String, Series> byName = new LinkedHashMap<>();
        InstrumentationReader.series(test).forEach(one -> byName.put(one.key().name(), withLoggedSamples(one)));
        written.stream()
                .filter(one -> one.key().name().startsWith(test.name() + "."))
                .forEach(one -> byName.put(one.key().name(), one));
        return List.copyOf(byName.values());
    }

    /** The log also holds earlier runs, and is not ours to clear. A line is this run's if it has this run's median. */
    private Series withLoggedSamples(Series reported) {
        if (reported.metric().kind() != Kind.SUMMARY || reported.value().isEmpty()) {
            return reported;
        }
        Run run = reported.runs().get(0);
        Logged found =
                logged.get(reported.facts().get("statusKey") + " " + run.facts().get("median"));
        if (found == null || found.samples.length == 0) {
            return reported;
        }
        Run raw = Run.of(found.samples)
                .withFigure(reported.value().getAsDouble())
                .withFacts(run.facts())
                .withFacts(Map.of("logged", found.samples.length + " of " + found.iterations + " samples"));
        return Series.of(
                        reported.key(),
                        Metric.samples(
                                reported.metric().unit(), reported.metric().better()),
                        raw)
                .withFacts(reported.facts());
    }
}
