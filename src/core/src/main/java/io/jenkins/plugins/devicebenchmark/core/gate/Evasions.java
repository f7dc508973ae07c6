package io.jenkins.plugins.devicebenchmark.core.gate;

import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.report.CallReports;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the series that a pull request measures without their thresholds: on another profile, or with its own control. */
final class Evasions {
    private final String target;
    private final Judge judge;
    private final Set<SeriesKey> theirs;
    private final Set<SeriesKey> theirControls;
    /** A series with a threshold or a budget, for each name of which the pull request has no such series. */
    private final Map<String, Series> avoided = new HashMap<>();

    Evasions(Target target, List<CallReports.Step> steps, Thresholds thresholds, Judge judge) {
        this.target = target.label();
        this.judge = judge;
        theirs = target.terms().all(Call::series);
        theirControls = target.terms().all(Call::withOwnControl);
        Stream.concat(
                        thresholds.all().stream().map(Threshold::reference),
                        thresholds.budgets().bySeries().entrySet().stream()
                                .map(one -> Series.of(
                                        one.getKey(), one.getValue().get(0).metric())))
                .forEach(gated -> avoided.merge(
                        gated.key().name(), gated, (first, later) -> theirs.contains(later.key()) ? later : first));
        steps.stream()
                .flatMap(step -> step.part().results().series().stream())
                .filter(series ->
                        hasThreshold(series) || !judge.budgetsOf(series.key()).isEmpty())
                .forEach(series -> avoided.remove(series.key().name()));
    }

    Results mark(Results results) {
        Map<SeriesKey, Series> marked = new LinkedHashMap<>();
        for (Series series : results.series()) {
            marked.put(series.key(), underOwnControl(series));
            underOtherProfile(series).ifPresent(missing -> marked.putIfAbsent(missing.key(), missing));
        }
        return new Results(List.copyOf(marked.values()), results.asked(), results.unfinished(), results.commits());
    }

    /** A failure against its own control stands. */
    private Series underOwnControl(Series series) {
        boolean evades = Call.hasOwnControl(series)
                && !theirControls.contains(series.key())
                && hasThreshold(series)
                && judge.judge(series).verdict() == Verdict.PASS;
        return evades
                ? series.withProblem(Problem.ofControl("this change names a control of its own, while " + target
                        + " is held against what was approved. Leave the control out, or use the approved one."))
                : series;
    }

    /** Other parameters under the same profile are left to the judge, who doubts them in every build. */
    private Optional<Series> underOtherProfile(Series series) {
        String profile = series.key().profile();
        return Optional.ofNullable(avoided.get(series.key().name()))
                .filter(gated -> series.problem().isEmpty()
                        && !theirs.contains(series.key())
                        && !gated.key().profile().equals(profile))
                .map(gated -> Series.of(gated.key(), gated.metric())
                        .withProblem(Problem.missing("this change measures it only on '" + profile
                                + "', which has no threshold for it. Measure it on this profile too.")));
    }

    private boolean hasThreshold(Series series) {
        return judge.thresholdOf(series.key()).isPresent();
    }
}
