package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Holds a series against a control that was measured in turn with it.
 *
 * @param threshold gives an administrator's margin, and the stored runs of an approved control
 * @param reruns how many confirm that the control has itself become slower
 * @param among how many paired series share the budget of error
 */
record Pairs(Optional<Threshold> threshold, int reruns, int among) implements Criterion {
    static Judgement incomplete() {
        return Judgement.of(
                Verdict.INCONCLUSIVE,
                "It was not compared, because the control's full-length run or the pairs are missing. Measure it"
                        + " again, with a higher " + Remedies.pairBudget() + ".");
    }

    @Override
    public Need need(Series series) {
        Control control = series.control().orElseThrow();
        if (control.pairs().isEmpty()) {
            return Need.PAIR;
        }
        PairedTest test = new PairedTest(series, control, margin(), among);
        if (test.fails()) {
            return Need.NOTHING;
        }
        return Need.of(
                test.needsPair(),
                test.needsRun()
                        || outside(series, control).filter(Outside::needsRerun).isPresent());
    }

    @Override
    public Judgement judge(Series series) {
        Control control = series.control().orElseThrow();
        if (control.pairs().isEmpty() || control.runs().isEmpty()) {
            return incomplete();
        }
        Judgement tested = GuessedDirection.temper(test(series, control), series, turned -> test(turned, control));
        Judgement paired = Reference.marginBase(series) > 0
                ? tested
                : NoMeasurement.temper(tested, series, candidateRuns(series), controlRuns(control), "the control");
        return heeding(outside(series, control), paired);
    }

    /** Those at full length, and its halves of the pairs. */
    static List<Run> candidateRuns(Series series) {
        return Stream.concat(
                        series.runs().stream(),
                        series.control().orElseThrow().pairs().stream().map(Pair::candidate))
                .toList();
    }

    static List<Run> controlRuns(Control control) {
        return Stream.concat(control.runs().stream(), control.pairs().stream().map(Pair::control))
                .toList();
    }

    /** A verdict of pairs, with what the approved control's own runs say against it. */
    static Judgement heeding(Optional<Outside> seen, Judgement paired) {
        Optional<Outside> outside = seen.filter(any -> paired.verdict() != Verdict.FAIL);
        return outside.flatMap(found -> found.objectingTo(paired))
                .or(() -> outside.flatMap(Outside::caveat).map(paired::noting))
                .orElse(paired);
    }

    private Judgement test(Series series, Control control) {
        return new PairedTest(series, control, margin(), among)
                .judgement(threshold.filter(one -> one.margin().isPresent()).isPresent());
    }

    private double margin() {
        return threshold.map(one -> one.margin().orElse(Losses.MARGIN)).orElse(Losses.MARGIN);
    }

    private Optional<Outside> outside(Series series, Control control) {
        return threshold.flatMap(stored -> Outside.of(series, control, stored, reruns));
    }
}
