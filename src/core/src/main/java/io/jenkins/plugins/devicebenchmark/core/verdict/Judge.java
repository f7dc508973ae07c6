package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives series their verdicts, by one rule and one set of thresholds. It may be shared between threads. */
public final class Judge {
    private final Rule rule;
    private final Thresholds thresholds;
    private final Map<String, Integer> thresholdsByProfile = new TreeMap<>();
    private final Map<SeriesKey, StoredRuns> storedRuns = new ConcurrentHashMap<>();

    public Judge(Rule rule, Thresholds thresholds) {
        this.rule = rule;
        this.thresholds = thresholds;
        thresholds.all().forEach(one -> thresholdsByProfile.merge(one.key().profile(), 1, Integer::sum));
    }

    /** The threshold that judges a series: that of its own profile, or of the rule's reference profile. */
    public Optional<Threshold> thresholdOf(SeriesKey key) {
        return thresholds.find(referenceKey(key));
    }

    /** The thresholds whose names go on from a key's, as those of a test's metrics do from the test's. */
    public Stream<Threshold> thresholdsBelow(SeriesKey key) {
        SeriesKey parent = referenceKey(key);
        return thresholds.all().stream()
                .filter(one -> one.key().profile().equals(parent.profile())
                        && one.key().parameters().equals(parent.parameters())
                        && one.key().name().startsWith(parent.name() + "."));
    }

    /**
     * How many reruns confirm a failure. It follows the number of thresholds in the profile and not of series at hand,
     * so that a runner, which sees one step, and the controller, which sees the build, agree.
     */
    public int requiredReruns(SeriesKey key) {
        return rule.requiredReruns(
                thresholdsByProfile.getOrDefault(referenceKey(key).profile(), 1));
    }

    /** Whether a series' disturbed runs count against it, as they do when it looks worse on a new OS build. */
    public boolean countsDisturbedRuns(Series series) {
        return thresholdOf(series.key())
                .filter(Threshold::hasRuns)
                .filter(threshold -> storedRuns(threshold).countsDisturbedRuns(series))
                .isPresent();
    }

    /** Whether another run is needed: to confirm a loss or a drift of the device, or for want of an undisturbed one. */
    public boolean needsRerun(Series series) {
        return need(series, 1) == Need.RUN;
    }

    /**
     * What a runner must measure next.
     *
     * @param among how many paired series the build may have, which share its budget of error
     */
    public Need need(Series series, int among) {
        return criterion(series, among)
                .filter(criterion -> series.problem().isEmpty())
                .map(criterion -> criterion.need(series))
                .orElse(Need.NOTHING);
    }

    /** The series with its first run, and as many of the others as {@link #needsRerun} would have asked for. */
    public Series takingReruns(Series offered) {
        int taken = Math.min(1, offered.runs().size());
        while (taken < offered.runs().size()
                && needsRerun(offered.withRuns(offered.runs().subList(0, taken)))) {
            taken++;
        }
        return offered.withRuns(offered.runs().subList(0, taken));
    }

    /**
     * Plays a runner's part: asks for run 0, then for each rerun that is needed, and judges them.
     *
     * @param launch makes a run with the metric of the series' threshold, which must exist
     */
    public Judgement replay(SeriesKey key, IntFunction<Run> launch) {
        return storedRuns(thresholdOf(key).orElseThrow()).replay(launch);
    }

    /** Judges every series, and adds as missing those that have a threshold, were asked for and are not there. */
    public Assessment assess(Results results) {
        int paired = (int) results.series().stream()
                .filter(one -> one.control().isPresent())
                .count();
        return new Assessment(
                Stream.concat(results.series().stream(), missing(results).stream())
                        .map(series -> judge(series, paired))
                        .toList(),
                results.asked());
    }

    public JudgedSeries judge(Series series) {
        return judge(series, 1);
    }

    /** @param among as for {@link #need} */
    public JudgedSeries judge(Series series, int among) {
        return new JudgedSeries(series, thresholdOf(series.key()), decide(series, among));
    }

    /**
     * What to archive so that these results can be judged again with the same outcome: the rule, and all thresholds
     * that bear on them, which includes the unused ones of their profiles since those count towards the reruns.
     */
    public Thresholds applied(Results results) {
        Set<String> profiles = Stream.concat(results.series().stream(), missing(results).stream())
                .map(series -> referenceKey(series.key()).profile())
                .collect(Collectors.toSet());
        Set<SeriesKey> former = results.series().stream()
                .flatMap(series -> underFormerProfile(series).stream())
                .map(Threshold::key)
                .collect(Collectors.toSet());
        return Thresholds.of(thresholds.all().stream()
                        .filter(threshold ->
                                profiles.contains(threshold.key().profile()) || former.contains(threshold.key()))
                        .toList())
                .withRule(rule.options());
    }

    private Judgement decide(Series series, int among) {
        if (series.problem().isPresent()) {
            Problem problem = series.problem().get();
            String heading =
                    switch (problem.cause()) {
                        case ERROR -> "Error: ";
                        case LAB_FAULT -> "Lab fault: ";
                        case MISSING -> "Missing: ";
                        case CONTROL -> "The control's problem: ";
                    };
            return Judgement.of(Verdict.INCONCLUSIVE, heading + problem.message());
        }
        if (series.value().isEmpty()) {
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "Too few samples: none" + (series.metric().sampling().isPresent() ? " after the warm-up" : "")
                            + ". Measure it again, for longer.");
        }
        return criterion(series, among)
                .map(criterion -> criterion.judge(series))
                .orElseGet(() -> unjudged(series));
    }

    /** Pairs come first: they hold on the device as it is today. */
    private Optional<Criterion> criterion(Series series, int among) {
        Optional<Threshold> threshold = thresholdOf(series.key());
        return series.control().isPresent()
                ? Optional.of(new Pairs(threshold, requiredReruns(series.key()), among))
                : threshold.filter(Threshold::hasRuns).map(this::storedRuns);
    }

    private StoredRuns storedRuns(Threshold threshold) {
        return storedRuns.computeIfAbsent(threshold.key(), key -> new StoredRuns(rule, threshold, requiredReruns(key)));
    }

    private Judgement unjudged(Series series) {
        SeriesKey key = series.key();
        if (thresholdOf(key).isPresent()) {
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "Only its subject is approved, because that build had no undisturbed run. Measure it with the"
                            + " approved control, or approve a build from a quiet device.");
        }
        String profile = referenceKey(key).profile();
        if (rule.referenceProfile().isPresent() && !thresholdsByProfile.containsKey(profile)) {
            // A misspelt profile would otherwise switch the gate off.
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "The reference profile '" + profile + "' has no thresholds. "
                            + (thresholdsByProfile.isEmpty()
                                    ? "Approve results of that profile."
                                    : "Name one that has: " + String.join(", ", thresholdsByProfile.keySet()) + "."));
        }
        Optional<Threshold> former = underFormerProfile(series);
        if (former.isPresent()) {
            // A driver that falls back to software changes the profile, which would otherwise switch the gate off.
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "This model was approved as '" + former.get().key().profile() + "', and is now '" + profile
                            + "', which has no thresholds. Check the driver. If the change is meant, approve these results.");
        }
        List<String> others = thresholdsByProfile.keySet().stream()
                .filter(other -> thresholds.find(key.withProfile(other)).isPresent())
                .toList();
        return Judgement.of(
                Verdict.NO_THRESHOLD,
                "No threshold is approved for it under the profile '" + profile + "'."
                        + (others.isEmpty()
                                ? ""
                                : " To use another device's, name its profile as the reference profile: "
                                        + String.join(", ", others) + "."));
    }

    /** The threshold that the same model has for a series, if the series' own profile has none at all. */
    private Optional<Threshold> underFormerProfile(Series series) {
        String model = series.facts().get("model");
        if (model == null
                || thresholdsByProfile.containsKey(referenceKey(series.key()).profile())) {
            return Optional.empty();
        }
        return thresholdsByProfile.keySet().stream()
                .flatMap(other -> thresholds.find(series.key().withProfile(other)).stream())
                .filter(threshold -> model.equals(threshold.reference().facts().get("model")))
                .findFirst();
    }

    private List<Series> missing(Results results) {
        Set<SeriesKey> present = results.series().stream().map(Series::key).collect(Collectors.toSet());
        Set<String> measuredProfiles = new TreeSet<>();
        present.forEach(key -> measuredProfiles.add(key.profile()));
        results.asked().forEach(selection -> measuredProfiles.add(selection.profile()));
        // An attempt that reached no device has its own lab faults, and leaves nothing missing after a retry.
        measuredProfiles.remove(SeriesKey.UNKNOWN_PROFILE);
        List<Series> missing = new ArrayList<>();
        for (Threshold threshold : thresholds.all()) {
            boolean lent = rule.referenceProfile().isPresent() && !measuredProfiles.isEmpty();
            for (String profile :
                    lent ? measuredProfiles : Set.of(threshold.key().profile())) {
                SeriesKey key = threshold.key().withProfile(profile);
                if (referenceKey(key).equals(threshold.key()) && results.wasAskedFor(key) && !present.contains(key)) {
                    missing.add(Series.of(key, threshold.reference().metric())
                            .withProblem(Problem.missing("it has a threshold but is not among the results."
                                    + " Measure it, or revoke its threshold.")));
                }
            }
        }
        return missing;
    }

    private SeriesKey referenceKey(SeriesKey key) {
        return rule.referenceProfile().map(key::withProfile).orElse(key);
    }
}
