package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Budget;
import io.jenkins.plugins.devicebenchmark.core.model.Decimal;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Polarity;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Statistic;
import io.jenkins.plugins.devicebenchmark.core.model.Unfitness;
import io.jenkins.plugins.devicebenchmark.core.model.Units;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds a series against its budgets, after its threshold or control has had its say. A broken budget fails it whatever
 * that was, and one that is kept takes no failure away.
 */
record BudgetCheck(Series series, List<Budget> budgets) {
    private record Finding(Budget.Check check, String sentence) {}

    /**
     * One bad launch must not break a budget alone, and one good launch must not mend it. So once the first run or all
     * together break one, every rerun is made, unless no further sample could help.
     */
    boolean needsRerun(int reruns) {
        if (budgets.isEmpty() || series.value().isEmpty() || series.runs().size() > reruns) {
            return false;
        }
        Series calm = series.undisturbed();
        Series first =
                calm.runs().isEmpty() ? series : calm.withRuns(calm.runs().subList(0, 1));
        return budgets.stream()
                .filter(budget -> !budget.statistic().isExtreme() || calm.runs().isEmpty())
                .anyMatch(budget -> Stream.of(first, series)
                        .flatMapToDouble(one -> measure(budget, one).stream())
                        .anyMatch(measured -> !budget.admits(measured)));
    }

    Judgement amend(Judgement judgement) {
        if (budgets.isEmpty()) {
            return judgement;
        }
        // The candidate's own runs are sound whatever became of its control.
        boolean measured = series.value().isPresent()
                && series.problem().stream().allMatch(problem -> problem.cause() == Problem.Cause.CONTROL);
        boolean alone = judgement.verdict() == Verdict.NO_THRESHOLD;
        List<Finding> findings = budgets.stream()
                .map(budget -> measured
                        ? examine(budget, alone)
                        : new Finding(new Budget.Check(budget, Verdict.INCONCLUSIVE, OptionalDouble.empty()), ""))
                .sorted(Comparator.comparing(finding -> finding.check.verdict()))
                .toList();
        Verdict own = findings.get(0).check.verdict();
        String words = findings.stream()
                .map(Finding::sentence)
                .collect(Collectors.joining(" "))
                .strip();
        boolean decides = alone || own.compareTo(judgement.verdict()) < 0;
        String other = alone
                ? "It has no threshold, so only its budgets judge it."
                : "Apart from its budgets: " + judgement.reason();
        // The budget's sentence is the opening of what it leaves undecided.
        String gap = own == Verdict.INCONCLUSIVE && judgement.comparison().isPresent() ? "\n" : " ";
        return new Judgement(
                decides ? own : judgement.verdict(),
                (decides ? words + gap + other : judgement.reason() + " " + words).strip(),
                judgement.comparison(),
                judgement.paired(),
                findings.stream().map(Finding::check).toList());
    }

    /** @param alone whether nothing else has looked at the series' numbers */
    private Finding examine(Budget budget, boolean alone) {
        OptionalDouble measured = measure(budget, series);
        String name = "The budget '" + budget.text() + "' ";
        // A budget tells which way a series is meant, where that is only a guess.
        boolean backwards = budget.better() != series.metric().better()
                && !Polarity.GUESSED.equals(series.facts().get(Polarity.FACT));
        if (measured.isEmpty() || backwards) {
            return new Finding(
                    new Budget.Check(budget, Verdict.INCONCLUSIVE, measured),
                    budget.misfit(series.metric()).orElseThrow() + " Set the budget again.");
        }
        boolean kept = budget.admits(measured.getAsDouble());
        long samples = series.samples().count();
        String figure = "its " + budget.statistic().name() + " is " + spell(measured.getAsDouble(), budget)
                + (budget.statistic().equals(Statistic.VALUE) ? "" : ", of " + Phrases.count((int) samples, "sample"));
        Optional<String> doubt = Unfitness.of(series)
                .map(why -> why + ". Measure it again.")
                .or(() -> kept ? doubtOfPass(budget, samples, alone) : doubtOfFailure());
        return new Finding(
                new Budget.Check(
                        budget,
                        doubt.isPresent() ? Verdict.INCONCLUSIVE : kept ? Verdict.PASS : Verdict.FAIL,
                        measured),
                name
                        + doubt.map(why -> "is undecided: " + figure + ", but " + why)
                                .orElse("is " + (kept ? "kept: " : "broken: ") + figure + "."));
    }

    private Optional<String> doubtOfPass(Budget budget, long samples, boolean alone) {
        Statistic statistic = budget.statistic();
        if (samples < statistic.leastSamples()) {
            return Optional.of("that percentile takes " + statistic.leastSamples()
                    + " samples. Measure more, or choose a percentile that is nearer the median.");
        }
        if (statistic.isExtreme()
                && series.runs().stream().anyMatch(run -> run.facts().containsKey(Run.THINNED_FROM))) {
            return Optional.of("only some of its samples were kept. Put the budget on a percentile.");
        }
        return Optional.of(
                        "that is no measurement. Fix the benchmark, or approve this build if the work is really gone.")
                .filter(any -> alone && budget.limit() > 0 && NoMeasurement.isNothing(series));
    }

    /** Other load can break a budget, but cannot keep one. */
    private Optional<String> doubtOfFailure() {
        return Optional.of("other programs disturbed every run. Measure it on a quiet device.")
                .filter(any -> series.undisturbed().runs().isEmpty());
    }

    /** In the budget's unit; empty if it does not convert. */
    private static OptionalDouble measure(Budget budget, Series series) {
        return Units.factor(series.metric().unit(), budget.unit()).stream()
                .filter(any -> series.value().isPresent())
                .map(factor -> factor * budget.statistic().of(series))
                .findAny();
    }

    /** With all its digits where a rounded figure could be taken for the limit, or stand on its other side. */
    private static String spell(double measured, Budget budget) {
        return Math.abs(measured - budget.limit()) < 0.001 * Math.abs(budget.limit()) || measured == Math.rint(measured)
                ? Decimal.inFull(measured, budget.unit())
                : Phrases.quantity(measured, budget.unit());
    }
}
