package io.jenkins.plugins.devicebenchmark.runner.conformance;

import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Benchmark;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The performance cases of a conformance run as a benchmark, so that they are watched and run again as any other is. */
final class PerformanceRuns implements Benchmark {
    /** The fewest samples of a run that the rule can judge with some room. */
    private static final int SAMPLES = 5;

    private static final int BATCH = 10;
    private static final Duration USUAL_CASE = Duration.ofSeconds(5);

    private final List<Series> found;
    private final Deployment deployment;
    private final Campaign campaign;

    /** @param found with the run that each had among the other cases */
    PerformanceRuns(List<Series> found, Deployment deployment, Campaign campaign) {
        this.found = found;
        this.deployment = deployment;
        this.campaign = campaign;
    }

    /** That first run is kept where it has samples enough. */
    @Override
    public List<Series> plan(String profile) {
        return found.stream()
                .map(one -> one.withRuns(one.runs().stream()
                        .filter(run -> run.samples().size() >= SAMPLES)
                        .toList()))
                .toList();
    }

    @Override
    public List<List<Series>> batches(List<Series> planned) {
        return IntStream.iterate(0, at -> at < planned.size(), at -> at + BATCH)
                .mapToObj(at -> planned.subList(at, Math.min(planned.size(), at + BATCH)))
                .toList();
    }

    @Override
    public Duration estimate(List<Series> batch) {
        return USUAL_CASE.multipliedBy(batch.size());
    }

    /** A case that gives a single figure is launched several times for one run. */
    @Override
    public List<Series> launch(Bench bench, List<Series> batch, Progress progress)
            throws LabFault, InterruptedException {
        Map<String, Series> open = new LinkedHashMap<>();
        batch.forEach(one -> open.put(one.key().name(), one));
        List<Series> done = new ArrayList<>();
        while (!open.isEmpty()) {
            Invocation launch =
                    run(List.copyOf(open.keySet()), batch.get(0).key().profile());
            Map<String, Series> measured = new HashMap<>();
            launch.series().forEach(one -> measured.put(one.key().name(), one));
            Set<String> tried = new HashSet<>(launch.results().keySet());
            launch.open().ifPresent(tried::add);
            for (String name : tried.isEmpty() ? Set.copyOf(open.keySet()) : tried) {
                Series sum = add(open.get(name), Optional.ofNullable(measured.get(name)), launch);
                open.put(name, sum);
                if (sum.problem().isPresent() || sum.runs().get(0).samples().size() >= SAMPLES) {
                    done.add(open.remove(name));
                }
            }
        }
        return done;
    }

    private Invocation run(List<String> names, String profile) throws LabFault, InterruptedException {
        Invocation launch = campaign.launch(deployment, names, true);
        try {
            launch.run(profile);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return launch;
    }

    private static Series add(Series sum, Optional<Series> measured, Invocation launch) {
        if (measured.filter(one -> one.metric().equals(sum.metric())).isEmpty()) {
            String why = Optional.ofNullable(launch.results().get(sum.key().name()))
                    .map(result -> "its status was " + result.status().code())
                    .orElse("the program " + launch.ending());
            return sum.withProblem(Problem.error("It gave no figure when it was launched again: " + why + "."));
        }
        if (sum.runs().isEmpty()) {
            return sum.withRuns(measured.get().runs());
        }
        return sum.withRuns(List.of(Run.of(DoubleStream.concat(
                        sum.runs().get(0).samples().stream(), measured.get().runs().get(0).samples().stream())
                .toArray())));
    }
}
