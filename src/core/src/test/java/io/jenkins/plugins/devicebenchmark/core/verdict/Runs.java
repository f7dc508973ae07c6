package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up runs and series for the verdict tests. */
final class Runs {
    static final SeriesKey KEY = SeriesKey.of("phone", "scene");
    static final Metric RATE = Metric.unitRate("frames/s", Sampling.STANDARD);
    static final Rule CLASSIC = Rule.of(Map.of("rule", "classic"));

    private Runs() {}

    /** Samples that scatter round a level by a share of it. */
    static Run noisy(Random random, int count, double level, double scatter) {
        return Run.of(DoubleStream.generate(() -> Math.max(0, level * (1 + scatter * random.nextGaussian())))
                .limit(count)
                .toArray());
    }

    /** The whole counts of a workload that finishes its units at an even pace, from a random start. */
    static Run paced(Random random, int count, double perSecond) {
        double start = random.nextDouble();
        return Run.of(IntStream.range(0, count)
                .mapToDouble(i -> Math.floor(start + (i + 1) * perSecond / 10) - Math.floor(start + i * perSecond / 10))
                .toArray());
    }

    static Run changed(Run run, IntPredicate where, DoubleUnaryOperator change) {
        return Run.of(IntStream.range(0, run.samples().size())
                .mapToDouble(i -> where.test(i)
                        ? change.applyAsDouble(run.samples().get(i))
                        : run.samples().get(i))
                .toArray());
    }

    static Series series(Metric metric, int runs, Supplier<Run> run) {
        return Series.of(KEY, metric).withRuns(Stream.generate(run).limit(runs).toList());
    }

    static Series scaled(Series series, double factor) {
        return series.withRuns(
                series.runs().stream().map(run -> run.scaled(factor)).toList());
    }

    static Judge judge(Rule rule, Series reference) {
        return new Judge(rule, Thresholds.of(List.of(Threshold.of(reference))));
    }

    static Judgement verdict(Series reference, Series tested) {
        return judge(Rule.DEFAULT, reference).judge(tested).judgement();
    }
}
