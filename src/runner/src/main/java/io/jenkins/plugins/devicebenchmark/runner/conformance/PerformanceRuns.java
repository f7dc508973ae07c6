package io.jenkins.plugins.devicebenchmark.runner.conformance;

import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Benchmark;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The performance cases of a conformance run as a benchmark, so that they are watched and run again as any other is. */
final class PerformanceRuns implements Benchmark {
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

    @Override
    public List<Series> plan(String profile) {
        return found;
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

    /** After a crash the rest is launched again, so that it costs one series. */
    @Override
    public List<Series> launch(Bench bench, List<Series> batch, Progress progress)
            throws LabFault, InterruptedException {
        List<Series> open = new ArrayList<>(batch);
        List<Series> done = new ArrayList<>();
        while (!open.isEmpty()) {
            Invocation launch = run(open);
            Set<String> tried = new HashSet<>(launch.results().keySet());
            launch.open().ifPresent(tried::add);
            Predicate<Series> settled =
                    one -> tried.isEmpty() || tried.contains(one.key().name());
            open.stream().filter(settled).forEach(one -> done.add(measured(one, launch)));
            open.removeIf(settled);
        }
        return done;
    }

    private Invocation run(List<Series> wanted) throws LabFault, InterruptedException {
        Invocation launch = campaign.launch(
                deployment, wanted.stream().map(one -> one.key().name()).toList(), true);
        try {
            launch.run(wanted.get(0).key().profile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return launch;
    }

    private static Series measured(Series wanted, Invocation launch) {
        String why = Optional.ofNullable(launch.results().get(wanted.key().name()))
                .map(result -> "its status was " + result.status().code())
                .orElse("the program " + launch.ending());
        return launch.series().stream()
                .filter(one -> one.key().equals(wanted.key()) && one.metric().equals(wanted.metric()))
                .findAny()
                .orElse(wanted.withProblem(
                        Problem.error("It gave no figure when it was launched again: " + why + ".")));
    }
}
