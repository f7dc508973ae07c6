package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Holds an approved control against its own stored runs. What lies outside the subject, such as the system's driver,
 * slows both sides of a pair alike, and shows only here.
 *
 * @param losses of the control's undisturbed runs, beyond what the device's own speed explains
 * @param otherMethod why they cannot be held against the stored ones, which then leaves that check undone
 */
record Outside(Series series, List<Double> losses, int reruns, Optional<String> otherMethod) {
    /** In percent. An idle device wanders by nearly this much. */
    private static final double LARGE = 25;

    private static final double LARGE_POINTS = 10;

    /** Empty unless the control is the threshold's subject, and the threshold has comparable runs of this profile. */
    static Optional<Outside> of(Series series, Control control, Threshold threshold, int reruns) {
        Threshold stored = threshold.inUnitOf(series.metric());
        if (control.approved().isEmpty()
                || !control.approved().equals(stored.subject())
                || !stored.hasRuns()
                || !stored.key().equals(series.key())
                || !stored.reference().metric().equals(series.metric())) {
            return Optional.empty();
        }
        Optional<String> otherMethod = Comparability.otherMethod(series, stored);
        List<Double> losses = control.runs().stream()
                .filter(run -> !run.disturbed() && otherMethod.isEmpty())
                .flatMap(run -> loss(series, run, stored).stream().boxed())
                .toList();
        return Optional.of(new Outside(series, losses, reruns, otherMethod));
    }

    private static OptionalDouble loss(Series series, Run run, Threshold stored) {
        // A new system may be what slows the yardstick too.
        boolean sameSystem = Objects.equals(
                series.facts().get("os"), stored.reference().facts().get("os"));
        double drift = sameSystem
                ? Math.max(
                        0,
                        series.withRuns(List.of(run)).drift(stored.reference()).orElse(0))
                : 0;
        return series.metric().headline(run).stream()
                .map(value -> Losses.between(series, value, stored.value()))
                .map(loss -> series.metric().changesInPoints()
                        ? loss - stored.value() * drift / 100
                        : 100 * ((100 + loss) / (100 + drift) - 1))
                .findAny();
    }

    boolean needsRerun() {
        return suspected() && losses.size() <= reruns;
    }

    /** The verdict that replaces that of the pairs, if they do not settle it. */
    Optional<Judgement> objectingTo(Judgement paired) {
        if (!suspected() || losses.size() <= reruns) {
            return otherMethod.map(
                    why -> paired.undecided("The approved control cannot be checked against its own runs. " + why));
        }
        return Optional.of(
                paired.noting("But the approved control is itself at least "
                                + PairedChange.size(least(), series.metric()) + " than when it was approved, in all "
                                + losses.size() + " undisturbed runs.")
                        .undecided(
                                "The approved control has itself become much worse. The cause is outside the subject, such as the"
                                        + " system's driver or a file that the workload reads. Find it, or approve this build to accept it."));
    }

    /** What a pass must mention, if there was no time to confirm a suspicion. */
    Optional<String> caveat() {
        return needsRerun()
                ? Optional.of("The approved control itself looked " + PairedChange.size(least(), series.metric())
                        + " than when it was approved, but too few reruns confirm that. Raise " + Remedies.rerunBudget()
                        + ".")
                : Optional.empty();
    }

    private boolean suspected() {
        return !losses.isEmpty() && least() > (series.metric().changesInPoints() ? LARGE_POINTS : LARGE);
    }

    private double least() {
        return losses.stream().mapToDouble(Double::doubleValue).min().orElseThrow();
    }
}
