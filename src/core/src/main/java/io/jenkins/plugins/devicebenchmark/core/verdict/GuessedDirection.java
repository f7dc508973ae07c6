package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Polarity;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.function.Function;

/** A series of which nobody knows which way is better passes only if it would pass either way, and never fails. */
final class GuessedDirection {
    private GuessedDirection() {}

    /** @param otherWay gives the verdict on the series with the opposite direction */
    static Judgement temper(Judgement judgement, Series series, Function<Series, Judgement> otherWay) {
        if (!Polarity.GUESSED.equals(series.facts().get(Polarity.FACT))
                || judgement.comparison().isEmpty()
                || series.metric().sampling().isPresent()
                || judgement.verdict() == Verdict.PASS
                        && otherWay.apply(reversed(series)).verdict() == Verdict.PASS) {
            return judgement;
        }
        return Judgement.of(
                Verdict.INCONCLUSIVE,
                "It differs from its " + (series.control().isPresent() ? "control" : "threshold")
                        + ", and neither its name nor its unit tells which way is better. " + Remedies.direction());
    }

    static Series reversed(Series series) {
        Metric metric = series.metric();
        Direction other = metric.better() == Direction.HIGHER ? Direction.LOWER : Direction.HIGHER;
        Series turned = new Series(
                series.key(),
                new Metric(metric.kind(), metric.unit(), other, metric.sampling()),
                series.runs(),
                series.problem(),
                series.facts());
        return series.control().map(turned::withControl).orElse(turned);
    }
}
