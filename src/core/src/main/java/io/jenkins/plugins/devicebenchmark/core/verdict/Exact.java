package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Decimal;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * Holds a series that is free of noise against its control, or else its threshold. It needs no statistics, no rerun and
 * no allowance for the device. Where the figures of a side disagree after all, it decides only what all of them agree on.
 *
 * @param threshold has runs, unless the series has a control
 */
record Exact(Rule rule, Optional<Threshold> threshold) implements Criterion {
    /** In percent. A larger gain is a new threshold, or a broken benchmark. */
    private static final double IMPROVEMENT = 10;

    @Override
    public Need need(Series series) {
        return series.control().filter(control -> control.pairs().isEmpty()).isPresent() ? Need.PAIR : Need.NOTHING;
    }

    @Override
    public Judgement judge(Series series) {
        if (series.control().isEmpty()) {
            Threshold stored = threshold.orElseThrow().inUnitOf(series.metric());
            return StoredRuns.misfit(series, stored)
                    .orElseGet(() ->
                            compare(series, series.runs(), stored.effective().runs(), "the threshold"));
        }
        Control control = series.control().get();
        if (control.pairs().isEmpty() || control.runs().isEmpty()) {
            return Pairs.incomplete();
        }
        Function<Series, Judgement> test =
                one -> compare(one, Pairs.candidateRuns(series), Pairs.controlRuns(control), "the control");
        return Pairs.heeding(
                threshold.flatMap(stored -> Outside.of(series, control, stored, 0)),
                GuessedDirection.temper(test.apply(series), series, test));
    }

    private Judgement compare(Series series, List<Run> own, List<Run> against, String whose) {
        Metric metric = series.metric();
        Span ours = Span.of(metric, own);
        Span theirs = Span.of(metric, against);
        double base = threshold
                .map(stored -> Reference.marginBase(series, stored))
                .orElseGet(() -> Reference.marginBase(series));
        DoubleUnaryOperator size = level -> metric.changeUnit().base(Math.max(Math.abs(level), base));
        double margin = rule.exactMargin(threshold);
        int sign = Launch.sign(metric);
        DoubleUnaryOperator limit = level -> level - sign * size.applyAsDouble(level) * margin / 100;

        boolean fails = sign * Decimal.compare(ours.best, limit.applyAsDouble(theirs.worst)) < 0;
        boolean passes = sign * Decimal.compare(ours.worst, limit.applyAsDouble(theirs.best)) >= 0;
        // The two figures that speak least for the verdict.
        double value = fails ? ours.best : ours.worst;
        double level = fails ? theirs.worst : theirs.best;
        double rise = difference(value, level);
        double change =
                size.applyAsDouble(level) > 0 ? 100 * rise / size.applyAsDouble(level) : 100 * Math.signum(rise);
        boolean improved = passes && sign * change > Math.max(IMPROVEMENT, 2 * margin);

        boolean edited = threshold.filter(one -> one.margin().isPresent()).isPresent();
        String reason = "Exact: " + Decimal.inFull(value, metric.unit())
                + (rise == 0
                        ? ", the same as " + whose
                        : " is " + Decimal.inFull(Math.abs(rise), metric.unit())
                                + (level == 0 || metric.changesInPoints()
                                        ? ""
                                        : " (" + Phrases.quantity(Math.abs(change), "%") + ")")
                                + (sign * rise < 0 ? " worse" : " better") + " than " + whose + "'s "
                                + Decimal.inFull(level, metric.unit()))
                + "; the margin is " + Constant.spell(margin)
                + metric.changeUnit().suffix() + (edited ? ", as edited." : ".")
                + ours.disagreement("Its own", metric)
                + theirs.disagreement("T" + whose.substring(1) + "'s", metric)
                + (passes && sign * rise > 0 && series.control().isEmpty() ? " Approve it to keep the gain." : "");

        Map<String, Double> evidence = new LinkedHashMap<>();
        evidence.put(Judgement.Comparison.EXACT_DIFFERENCE, rise);
        evidence.put(Judgement.Comparison.LIMIT, limit.applyAsDouble(level));
        Judgement judgement = new Judgement(
                fails ? Verdict.FAIL : passes ? Verdict.PASS : Verdict.INCONCLUSIVE,
                fails || passes
                        ? reason
                        : undecided(ours.agrees() && series.control().isEmpty()) + "\n" + reason,
                Optional.of(new Judgement.Comparison(
                        change, margin, improved, series.runs().size(), evidence)),
                series.control()
                        .map(control -> new PairedChange(
                                control.pairs().size(),
                                Losses.between(series, value, level),
                                Optional.empty(),
                                Optional.empty())));
        return base > 0 ? judgement : NoMeasurement.temper(judgement, series, own, against, whose);
    }

    private static String undecided(boolean onlyThresholdDisagrees) {
        return "The series is meant to be exact, but its figures differ from run to run. "
                + (onlyThresholdDisagrees
                        ? "Approve one build, or builds that agree."
                        : "Give it a margin that covers the differences, or do not call it exact.");
    }

    /** In decimal, so that 5.3 less 5.1 is 0.2. */
    private static double difference(double one, double other) {
        return Decimal.compare(one, other) == 0
                ? 0
                : new BigDecimal(Decimal.inFull(one, ""))
                        .subtract(new BigDecimal(Decimal.inFull(other, "")))
                        .doubleValue();
    }

    /** The extremes among the samples of some runs, and the figures that their tool gave them. */
    private record Span(double best, double worst) {
        static Span of(Metric metric, List<Run> runs) {
            DoubleSummaryStatistics all = runs.stream()
                    .flatMapToDouble(run -> DoubleStream.concat(metric.measured(run).stream(), run.figure().stream()))
                    .summaryStatistics();
            return metric.better() == Direction.LOWER
                    ? new Span(all.getMin(), all.getMax())
                    : new Span(all.getMax(), all.getMin());
        }

        boolean agrees() {
            return Decimal.compare(best, worst) == 0;
        }

        String disagreement(String whose, Metric metric) {
            return agrees()
                    ? ""
                    : " " + whose + " figures disagree, from " + Decimal.inFull(Math.min(best, worst), "") + " to "
                            + Decimal.inFull(Math.max(best, worst), metric.unit()) + ".";
        }
    }
}
