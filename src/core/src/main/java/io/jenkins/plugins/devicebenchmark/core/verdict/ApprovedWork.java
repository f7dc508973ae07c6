package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.Optional;

/**
 * The weight of a built-in workload, where a series has another than was approved. Against the standard weight,
 * another one stands in for a change of the code, to try the gate out. Any other is a benchmark of its own.
 *
 * @param approved in percent
 * @param measured empty if the series does not say
 */
record ApprovedWork(String approved, Optional<String> measured) {
    private static final String FACT = "work";
    private static final String STANDARD = "100";

    /** Empty if the weights are the same, or if a control that arguments named takes the threshold's place. */
    static Optional<ApprovedWork> differing(Series series, Threshold threshold) {
        if (series.control().filter(control -> control.approved().isEmpty()).isPresent()) {
            return Optional.empty();
        }
        Optional<String> measured = workOf(series);
        return workOf(threshold.reference())
                .filter(approved -> !measured.equals(Optional.of(approved)))
                .map(approved -> new ApprovedWork(approved, measured));
    }

    /** Another tool's fact may have the same name. */
    private static Optional<String> workOf(Series series) {
        Kind kind = series.metric().kind();
        return Optional.ofNullable(series.facts().get(FACT))
                .filter(work -> (kind == Kind.UNIT_RATE || kind == Kind.SYSTEM_LOAD) && work.matches("\\d{1,5}"));
    }

    boolean comparable() {
        return STANDARD.equals(approved);
    }

    /** The verdict where they are not {@link #comparable()}. */
    Judgement refusal() {
        return Judgement.of(
                Verdict.INCONCLUSIVE,
                "It cannot be compared: it was approved at work " + approved + ", and "
                        + measured.map(work -> "ran at work " + work).orElse("does not say what work it ran at")
                        + ". Measure it at the approved work, or approve these results.");
    }

    /** A verdict that names the difference. */
    Judgement explain(Judgement judgement) {
        return measured.map(work -> judgement.noting("It did " + work + "% of the approved work: it ran at work " + work
                        + ", and was approved at " + approved + "."))
                .orElse(judgement);
    }
}
