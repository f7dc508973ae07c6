package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Budget;
import io.jenkins.plugins.devicebenchmark.core.model.Budgets;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Variants;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where results and budgets meet: which budgets judge a series, and which are left without one.
 *
 * @param referenceProfile lends its budgets to every series, on the statistics that have none under their own profile
 */
record BudgetedSeries(Budgets budgets, Optional<String> referenceProfile) {
    private static final Problem GONE =
            Problem.missing("it has a budget but is not among the results. Measure it, or remove its budget.");

    List<Budget> of(SeriesKey key) {
        return referenceProfile
                .map(profile -> Budgets.replacing(budgets.of(key.withProfile(profile)), budgets.of(key)))
                .orElseGet(() -> budgets.of(key));
    }

    /**
     * The series that have a budget and are not there, although they were asked for. So are those whose name is there only under
     * other parameters, or with a profile that the budget leaves out, misspells or had before a driver changed it, which would otherwise switch the budget off.
     *
     * @param present with those that are missing for their thresholds
     * @param approved the profiles that have thresholds
     */
    List<Series> missing(Results results, List<Series> present, Set<String> approved) {
        if (budgets.isEmpty()) {
            return List.of();
        }
        Set<SeriesKey> keys =
                present.stream().map(one -> Variants.plain(one.key())).collect(Collectors.toSet());
        Map<SeriesKey, Boolean> nameHasBudget = new HashMap<>();
        for (SeriesKey key : keys) {
            Stream.of(key, key.withProfile(SeriesKey.DEFAULT_PROFILE))
                    .forEach(name ->
                            nameHasBudget.merge(Gaps.withoutParameters(name), !of(key).isEmpty(), Boolean::logicalOr));
        }
        Set<String> measured = Gaps.profilesOf(results);
        Set<String> gated = Stream.concat(
                        approved.stream(), budgets.bySeries().keySet().stream().map(SeriesKey::profile))
                .collect(Collectors.toSet());
        Predicate<String> expected = referenceProfile.isPresent() && !measured.isEmpty()
                ? measured::contains
                : Gaps.expectedProfiles(measured, gated);
        Predicate<SeriesKey> strayed = key -> measured.stream()
                .filter(profile -> Gaps.areSpeltAlike(profile, key.profile())
                        || !gated.contains(profile) && modelOf(profile).equals(modelOf(key.profile())))
                .map(key::withProfile)
                .anyMatch(other -> keys.contains(other) && of(other).isEmpty());
        return budgets.bySeries().keySet().stream()
                .flatMap(key -> referenceProfile.equals(Optional.of(key.profile())) && !measured.isEmpty()
                        ? measured.stream().map(key::withProfile)
                        : Stream.of(key))
                .distinct()
                .filter(key -> !keys.contains(key))
                .filter(key -> expected.test(key.profile()) && results.wasAskedFor(key)
                        || !nameHasBudget.getOrDefault(Gaps.withoutParameters(key), true)
                        || strayed.test(key))
                .map(key -> Series.of(key, of(key).get(0).metric()).withProblem(GONE))
                .toList();
    }

    /** A device's own profile starts with its model, and goes on with what a driver can change. */
    private static String modelOf(String profile) {
        return profile.split(" / ", 2)[0];
    }

    /** A sentence on the budgets that no series was held against, if there are any. */
    Optional<String> unexercised(List<JudgedSeries> judged) {
        Set<SeriesKey> idle = new TreeSet<>(budgets.bySeries().keySet());
        judged.stream().map(one -> Variants.plain(one.series().key())).forEach(key -> {
            idle.remove(key);
            referenceProfile.map(key::withProfile).ifPresent(idle::remove);
        });
        return Optional.of("These budgets were not compared with any result: "
                        + Words.some(idle.stream()
                                .map(key -> key.label() + " on " + key.profile())
                                .toList()) + ".")
                .filter(any -> !idle.isEmpty());
    }
}
