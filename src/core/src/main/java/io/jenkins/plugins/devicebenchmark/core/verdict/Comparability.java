package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Contrast;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Method;
import io.jenkins.plugins.devicebenchmark.core.model.NewSystem;
import io.jenkins.plugins.devicebenchmark.core.model.Polarity;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Unfitness;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Whether a series and its threshold's runs measure the same thing, and what a verdict between them is then worth. */
record Comparability(Rule rule, Series series, Threshold threshold) {
    /** @param verdict compares the two, and is asked only if they can be compared */
    Judgement judge(Supplier<Judgement> verdict) {
        List<Contrast> contrasts = Contrast.between(series, threshold.reference());
        Optional<String> refusal = unfitness().or(() -> unlikeness(contrasts));
        if (refusal.isPresent()) {
            return Judgement.of(Verdict.INCONCLUSIVE, refusal.get());
        }
        if (countsTroubleAsGain()) {
            return alone(series, reversed(threshold));
        }
        Judgement judgement = allowingForRounding(
                GuessedDirection.temper(verdict.get(), series, turned -> alone(turned, reversed(threshold))));
        return NewSystem.slowing(new JudgedSeries(series, Optional.of(threshold), judgement))
                .map(system -> explained(
                        new Judgement(
                                judgement.verdict(),
                                AcrossSystems.opening(system) + " " + judgement.reason(),
                                judgement.comparison()),
                        contrasts.stream()
                                .filter(other -> !other.what().equals(system.what()))
                                .toList()))
                .orElseGet(() -> explained(judgement, contrasts));
    }

    private static Judgement explained(Judgement judgement, List<Contrast> contrasts) {
        return contrasts.isEmpty() ? judgement : judgement.noting("Since the approval, " + describe(contrasts) + ".");
    }

    private Optional<String> unfitness() {
        return Unfitness.of(series)
                .map(why -> "It cannot be compared: " + why + ". Measure it again.")
                .or(() -> Unfitness.of(threshold.reference())
                        .map(why -> "It cannot be compared: when its threshold was measured, " + why
                                + ". Approve results from a fit device."));
    }

    /** Whoever borrows another profile's thresholds has accepted that the devices differ. */
    private Optional<String> unlikeness(List<Contrast> contrasts) {
        if (!series.key().profile().equals(threshold.key().profile())) {
            return Optional.empty();
        }
        return about(contrasts, Contrast.Aspect.MACHINE)
                .map(words -> "It is from another kind of machine than its threshold, so they are not compared: "
                        + words + ". Give each kind a profile of its own, or approve these results.")
                .or(() -> about(contrasts, Contrast.Aspect.CONDITIONS)
                        .map(words ->
                                "It was measured under other conditions than its threshold, so they are not compared: "
                                        + words
                                        + ". Measure it as the threshold was measured, or approve these results."))
                .or(() -> otherMethod(series, threshold));
    }

    /** Why a series cannot be held against a threshold's runs, if its method is the cause. */
    static Optional<String> otherMethod(Series series, Threshold threshold) {
        return about(Method.of(series).against(Method.of(threshold.reference())), Contrast.Aspect.METHOD)
                .map(words -> "It was measured by another method than its threshold, so they are not compared: " + words
                        + ". " + Remedies.approvedMethod());
    }

    private static Optional<String> about(List<Contrast> contrasts, Contrast.Aspect aspect) {
        List<Contrast> chosen =
                contrasts.stream().filter(one -> one.aspect() == aspect).toList();
        return chosen.isEmpty() ? Optional.empty() : Optional.of(describe(chosen));
    }

    private static String describe(List<Contrast> contrasts) {
        return contrasts.stream()
                .map(one -> one.what() + " has changed from '" + one.other() + "' to '" + one.one() + "'")
                .collect(Collectors.joining(", and "));
    }

    /** Stored thresholds may have a rate of errors as higher is better. Their runs are sound all the same. */
    private boolean countsTroubleAsGain() {
        return series.metric().better() == Direction.LOWER
                && threshold.reference().metric().better() == Direction.HIGHER
                && threshold.reference().metric().sampling().isEmpty()
                && Polarity.namesTrouble(series.metric().unit());
    }

    /** A threshold of whole numbers that were rounded up may be too high by one, which an exact series must not pay for. */
    private Judgement allowingForRounding(Judgement judgement) {
        if (judgement.verdict() == Verdict.PASS
                || judgement.comparison().isEmpty()
                || !series.facts().containsKey(Series.UNROUNDED)
                || threshold.reference().facts().containsKey(Series.UNROUNDED)) {
            return judgement;
        }
        double level = threshold.reference().value().orElseThrow();
        if (level <= 1) {
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "Its threshold was rounded up to 1, which any lower figure could be. Approve these results.");
        }
        Judgement lenient = alone(
                series,
                new Threshold(threshold.reference(), threshold.scale() * (level - 1) / level, threshold.margin()));
        if (lenient.verdict() == Verdict.FAIL) {
            return judgement;
        }
        Judgement.Comparison seen = judgement.comparison().get();
        return new Judgement(
                lenient.verdict(),
                "Its threshold is a rounded figure, which may be too high by 1; approve an exact one. Held against 1 less: "
                        + lenient.reason(),
                Optional.of(new Judgement.Comparison(
                        seen.change(), seen.margin() + 100 / level, false, seen.runsUsed(), Map.of())));
    }

    /** The rule's own verdict, without the facts that would bring it back here. */
    private Judgement alone(Series tested, Threshold against) {
        Map<String, String> facts = new LinkedHashMap<>(tested.facts());
        facts.keySet().removeAll(List.of(Polarity.FACT, Series.UNROUNDED));
        Series bare = new Series(against.key(), tested.metric(), tested.runs(), tested.problem(), facts);
        return new Judge(rule, Thresholds.of(List.of(against))).judge(bare).judgement();
    }

    private static Threshold reversed(Threshold threshold) {
        return new Threshold(GuessedDirection.reversed(threshold.reference()), threshold.scale(), threshold.margin());
    }
}
