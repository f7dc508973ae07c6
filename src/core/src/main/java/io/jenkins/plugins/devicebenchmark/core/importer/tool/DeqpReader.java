package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import io.jenkins.plugins.devicebenchmark.core.deqp.DeqpLog;
import io.jenkins.plugins.devicebenchmark.core.deqp.LoggedCase;
import io.jenkins.plugins.devicebenchmark.core.deqp.PerformanceCase;
import io.jenkins.plugins.devicebenchmark.core.deqp.Status;
import io.jenkins.plugins.devicebenchmark.core.format.Limits;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/**
 * A log of dEQP. Each performance case is a series. The other cases, of which there may be a million, give series for
 * their whole suite: its pass rate, its failures, and its times with a sample for each case.
 */
public final class DeqpReader {
    private static final Pattern TIME = Pattern.compile("TestDuration|LinkTime|[A-Za-z]{1,40}CompileTime");

    private final Findings findings;
    private final Map<String, Suite> suites = new LinkedHashMap<>();
    private final Findings performance;
    private long samples;
    private boolean givenUp;

    private static final class Suite {
        private final Map<Status, Integer> counts = new EnumMap<>(Status.class);
        private final Map<Time, DoubleStream.Builder> times = new LinkedHashMap<>();

        int count(Predicate<Status> which) {
            return counts.keySet().stream().filter(which).mapToInt(counts::get).sum();
        }
    }

    private record Time(String name, String unit) {}

    private DeqpReader(Findings findings) {
        this.findings = findings;
        performance = new Findings(findings.source());
    }

    public static void read(InputStream in, Findings findings) throws IOException {
        DeqpReader reader = new DeqpReader(findings);
        DeqpLog log = DeqpLog.read(in, findings.source(), reader::take);
        if (reader.suites.isEmpty()) {
            throw new InputException(findings.source() + " is a dEQP log without a case: the run "
                    + (log.ended()
                            ? "selected none. Check the case list."
                            : "was cut off before the first. Run it again."));
        }
        reader.performance.series().forEach(series -> findings.pool(series.withFacts(log.facts())));
        reader.suites.forEach((name, suite) -> reader.addSuite(name, suite, log));
    }

    private void take(LoggedCase logged) {
        String root = Findings.quote(logged.name().split("\\.", 2)[0]);
        Suite suite = suites.computeIfAbsent(root.isBlank() ? "dEQP" : root, unused -> new Suite());
        Limits.SERIES.check(suites.size(), findings.source());
        suite.counts.merge(logged.status(), 1, Integer::sum);
        givenUp = logged.status().endsSession();
        if (logged.isPerformance() && !logged.name().isBlank()) {
            takePerformance(logged);
        } else if (logged.status().measured()) {
            for (LoggedCase.Figure figure : logged.figures()) {
                if (TIME.matcher(figure.name()).matches()) {
                    suite.times
                            .computeIfAbsent(new Time(figure.name(), figure.unit()), unused -> DoubleStream.builder())
                            .add(figure.value());
                    Limits.SERIES.check(suite.times.size(), findings.source());
                    Limits.SAMPLES.check(++samples, findings.source());
                }
            }
        }
    }

    private void takePerformance(LoggedCase logged) {
        Optional<Series> series = PerformanceCase.series(logged, SeriesKey.DEFAULT_PROFILE);
        if (series.isPresent()) {
            samples += series.get().runs().get(0).samples().size();
            Limits.SAMPLES.check(samples, findings.source());
            performance.pool(series.get());
        } else if (logged.status().failed()) {
            performance.pool(Findings.unmeasured(
                    logged.name(),
                    Problem.error("dEQP says " + logged.status().code() + ": " + Findings.sentence(logged.details()))));
        } else if (!logged.status().measured()) {
            performance.pool(Findings.unmeasured(
                    logged.name(), Problem.missing("the log is cut off during this case. Run it again.")));
        } else {
            findings.remark("Performance cases that are not supported or gave no figure", logged.name());
        }
    }

    private void addSuite(String name, Suite suite, DeqpLog log) {
        Map<String, String> facts = new LinkedHashMap<>(log.facts());
        suite.counts.forEach((status, count) -> facts.put("cases." + status.code(), count.toString()));
        int measured = suite.count(Status::measured);
        int failed = suite.count(Status::failed);
        List<Series> all = new ArrayList<>();
        Run rate = measured == 0 ? Run.of() : Run.of(100.0 * (measured - failed) / measured);
        all.add(Series.of(key(name, "passRate"), Metric.summary("%", Direction.HIGHER), rate));
        if (measured > 0) {
            all.add(Series.of(key(name, "failures"), Metric.summary("cases", Direction.LOWER), Run.of(failed)));
        }
        suite.times.forEach((time, values) -> all.add(Series.of(
                key(name, time.name),
                Metric.samples(time.unit, Direction.LOWER),
                Run.of(values.build().toArray()))));
        Problem cut = Problem.missing(
                (givenUp ? "dEQP ran out of resources or lost its device, and gave up" : "the log is cut off")
                        + " after " + measured + " finished cases of " + name + ". Run it again.");
        boolean whole = log.ended() && !givenUp && measured > 0;
        all.forEach(series -> findings.add((whole ? series : series.withProblem(cut)).withFacts(facts)));
    }

    private static SeriesKey key(String suite, String metric) {
        return SeriesKey.of(SeriesKey.DEFAULT_PROFILE, suite + "." + metric);
    }
}
