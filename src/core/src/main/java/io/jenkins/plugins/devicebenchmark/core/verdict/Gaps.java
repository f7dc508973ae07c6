package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Where results and thresholds do not meet: series without a threshold, and thresholds without a series. */
final class Gaps {
    private final Thresholds thresholds;
    private final Optional<String> referenceProfile;
    private final Counterparts counterparts;
    private final Set<String> profiles = new TreeSet<>();
    private final Map<SeriesKey, Set<String>> profilesOfSeries = new HashMap<>();
    private final Map<SeriesKey, List<String>> labelsOfName = new HashMap<>();
    private final Map<List<String>, Threshold> byNameAndModel = new HashMap<>();

    /** @param referenceProfile the profile whose thresholds judge every series, if there is one */
    Gaps(Thresholds thresholds, Optional<String> referenceProfile, Counterparts counterparts) {
        this.counterparts = counterparts;
        this.thresholds = thresholds;
        this.referenceProfile = referenceProfile;
        for (Threshold threshold : thresholds.all()) {
            SeriesKey key = threshold.key();
            profiles.add(key.profile());
            profilesOfSeries
                    .computeIfAbsent(withoutProfile(key), unused -> new TreeSet<>())
                    .add(key.profile());
            labelsOfName
                    .computeIfAbsent(withoutParameters(key), unused -> new ArrayList<>())
                    .add(key.label());
            Optional.ofNullable(threshold.reference().facts().get("model"))
                    .ifPresent(model -> byNameAndModel.merge(
                            List.of(key.name(), model),
                            threshold,
                            BinaryOperator.minBy(Comparator.comparing(Threshold::key))));
        }
    }

    /** The key of the threshold that would judge a series. */
    SeriesKey referenceKey(SeriesKey key) {
        return referenceProfile.map(key::withProfile).orElse(key);
    }

    /** The verdict of a series that has neither stored runs nor a control to be held against. */
    Judgement unjudged(Series series) {
        SeriesKey key = referenceKey(series.key());
        if (counterparts.find(key).isPresent()) {
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "Its threshold has no runs, because other programs disturbed every run of the approved build."
                            + " Measure it against the approved control (" + Remedies.approvedControl()
                            + "), or approve a build from a quiet device.");
        }
        if (referenceProfile.isPresent() && !profiles.contains(key.profile())) {
            // A misspelt profile would otherwise switch the gate off.
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "The reference profile '" + key.profile() + "' has no thresholds. "
                            + (profiles.isEmpty()
                                    ? "Approve results of that profile."
                                    : "Name one that has: " + Words.some(profiles) + "."));
        }
        Optional<Threshold> former = underFormerProfile(series);
        if (former.isPresent()) {
            // A driver that falls back to software changes the profile, which would otherwise switch the gate off.
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "This model was approved as '" + former.get().key().profile() + "', and is now '" + key.profile()
                            + "', which has no thresholds. Check the driver. If the change is meant, approve these results.");
        }
        Optional<Threshold> misspelt = underAlikeProfile(series);
        if (misspelt.isPresent()) {
            // So would a slip in a file that people edit.
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "Its threshold has the profile '" + misspelt.get().key().profile() + "', and it was measured on '"
                            + key.profile() + "'. Spell the two alike.");
        }
        Set<String> others = profilesOfSeries.getOrDefault(withoutProfile(key), Set.of());
        return Judgement.of(
                Verdict.NO_THRESHOLD,
                "No threshold is approved for it under the profile '" + key.profile()
                        + "', so it cannot fail. Approve results that you trust."
                        + (others.isEmpty()
                                ? ""
                                : " To use another device's threshold, give its profile as "
                                        + Remedies.referenceProfile() + ": " + Words.some(others) + "."));
    }

    /** A series' threshold under a profile that differs from its own only in the case or form of letters, or a full stop. */
    Optional<Threshold> underAlikeProfile(Series series) {
        SeriesKey key = referenceKey(series.key());
        return profilesOfSeries.getOrDefault(withoutProfile(key), Set.of()).stream()
                .filter(other -> areSpeltAlike(other, key.profile()))
                .findFirst()
                .flatMap(other -> thresholds.find(key.withProfile(other)));
    }

    static boolean areSpeltAlike(String profile, String other) {
        return folded(profile).equalsIgnoreCase(folded(other));
    }

    private static String folded(String profile) {
        return Normalizer.normalize(profile, Normalizer.Form.NFKC).replaceFirst("\\.$", "");
    }

    /** A threshold that the same model has under a series' name, if the series' own profile has none at all. */
    Optional<Threshold> underFormerProfile(Series series) {
        String model = series.facts().get("model");
        if (model == null || profiles.contains(referenceKey(series.key()).profile())) {
            return Optional.empty();
        }
        return Optional.ofNullable(byNameAndModel.get(List.of(series.key().name(), model)));
    }

    /**
     * A change of parameters makes another series, which would otherwise switch the gate off. So a series is new only
     * if its name is, or if it comes beside an approved one of that name.
     *
     * @param beside all that the build has, the judged series included
     */
    List<JudgedSeries> doubtingNewSeries(List<JudgedSeries> judged, List<JudgedSeries> beside) {
        Set<SeriesKey> gated = beside.stream()
                .map(JudgedSeries::series)
                .filter(one -> !one.problem().map(Problem::cause).equals(Optional.of(Problem.Cause.MISSING)))
                .map(Series::key)
                .filter(key -> counterparts.find(key).isPresent())
                .map(Gaps::withoutParameters)
                .collect(Collectors.toSet());
        return judged.stream()
                .map(one -> one.verdict() == Verdict.NO_THRESHOLD
                                && !gated.contains(
                                        withoutParameters(one.series().key()))
                        ? doubted(one)
                        : one)
                .toList();
    }

    private JudgedSeries doubted(JudgedSeries judged) {
        SeriesKey key = referenceKey(judged.series().key());
        List<String> approved = labelsOfName.getOrDefault(withoutParameters(key), List.of());
        if (approved.isEmpty()) {
            return judged;
        }
        return new JudgedSeries(
                judged.series(),
                judged.threshold(),
                Judgement.of(
                        Verdict.INCONCLUSIVE,
                        "It was approved only with other parameters, so it was not compared: "
                                + Words.some(approved)
                                + ". Measure it as it was approved. If the change is meant, approve these results."));
    }

    /** The series that have a threshold, were asked for and are not there. */
    List<Series> missing(Results results) {
        Set<SeriesKey> present = results.series().stream().map(Series::key).collect(Collectors.toSet());
        Set<String> measured = profilesOf(results);
        boolean lent = referenceProfile.isPresent() && !measured.isEmpty();
        Predicate<String> expected = lent ? measured::contains : expectedProfiles(measured, profiles);
        Absence absence = new Absence(counterparts, results);
        List<Series> missing = new ArrayList<>();
        for (Threshold threshold : thresholds.all()) {
            boolean lends =
                    lent && referenceProfile.get().equals(threshold.key().profile());
            for (String profile : lends ? measured : Set.of(threshold.key().profile())) {
                SeriesKey key = threshold.key().withProfile(profile);
                if (expected.test(profile)
                        && referenceKey(key).equals(threshold.key())
                        && !present.contains(key)
                        && results.wasAskedFor(key)
                        && !absence.isExplained(key)) {
                    missing.add(Series.of(key, threshold.reference().metric()).withProblem(Problem.GONE));
                }
            }
        }
        return missing;
    }

    /** Those that were measured or asked for. */
    static Set<String> profilesOf(Results results) {
        Set<String> measured = new TreeSet<>();
        results.series().forEach(series -> measured.add(series.key().profile()));
        results.asked().forEach(selection -> measured.add(selection.profile()));
        // An attempt that reached no device has its own lab faults, and leaves nothing missing after a retry.
        measured.remove(SeriesKey.UNKNOWN_PROFILE);
        return measured;
    }

    /**
     * Results answer for their own profiles, and not for other models. But the default profile names no model: where
     * it is all that keeps results from any threshold, a profile was forgotten on one side.
     */
    static Predicate<String> expectedProfiles(Set<String> measured, Set<String> approved) {
        if (measured.stream().anyMatch(approved::contains)) {
            return measured::contains;
        }
        return measured.stream().allMatch(SeriesKey.DEFAULT_PROFILE::equals)
                ? any -> true
                : SeriesKey.DEFAULT_PROFILE::equals;
    }

    /** How many thresholds no series was compared with. */
    int unexercised(List<JudgedSeries> judged) {
        Set<SeriesKey> exercised = judged.stream()
                .filter(one -> one.verdict() != Verdict.INCONCLUSIVE
                        || one.judgement().comparison().isPresent())
                .flatMap(one -> counterparts.find(one.series().key()).stream())
                .map(Threshold::key)
                .collect(Collectors.toSet());
        return (int) thresholds.all().stream()
                .filter(threshold -> !exercised.contains(threshold.key()))
                .count();
    }

    private static SeriesKey withoutProfile(SeriesKey key) {
        return key.withProfile(SeriesKey.DEFAULT_PROFILE);
    }

    static SeriesKey withoutParameters(SeriesKey key) {
        return SeriesKey.of(key.profile(), key.name());
    }
}
