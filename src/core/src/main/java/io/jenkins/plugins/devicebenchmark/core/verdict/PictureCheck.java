package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Drawing;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Holds what a series drew against the pictures that were approved on its profile, or else against its control's. A
 * driver that draws something else has done other work, so its speed proves nothing. Correct GPUs differ, so where
 * nobody has approved a picture, only one that the specification rules out is wrong in itself.
 *
 * <p>The picture is one further frame, so the check misses a driver that draws it correctly and the timed frames wrongly.
 */
public final class PictureCheck {
    /** A sound driver draws one picture. This bounds the work that a file with thousands can cause. */
    private static final int MOST_REFERENCES = 20;

    private final List<Drawing> drawn;
    private final List<Drawing> references;
    private final boolean approved;

    /** @param approvedDrawings those of the series' own profile, since another's are of another GPU */
    public PictureCheck(Series series, List<Drawing> approvedDrawings) {
        drawn = Drawing.in(series.runs());
        approved = !approvedDrawings.isEmpty();
        references = (approved
                        ? approvedDrawings
                        : Drawing.in(series.control().map(Control::runs).orElse(List.of())))
                .stream().limit(MOST_REFERENCES).toList();
    }

    public static PictureCheck of(JudgedSeries judged) {
        return new PictureCheck(judged.series(), judged.approvedDrawings());
    }

    /** Whether some run drew what an administrator must approve before the series can pass. */
    public boolean objects() {
        return suspect().isPresent();
    }

    /** The first picture to object to, or else the first. */
    public Optional<Drawing> telling() {
        return suspect().or(() -> drawn.stream().findFirst());
    }

    /** Of the pictures that it is held against, the one that is most like this. */
    public Optional<Drawing> nearest(Drawing drawing) {
        return references.stream()
                .min(Comparator.comparing((Drawing other) -> !drawing.matches(other))
                        .thenComparingDouble(drawing::distance));
    }

    /** False if it is held against the control's picture, or against none. */
    public boolean byApproval() {
        return approved;
    }

    /** A failure stays one: the driver is slower, whatever else it is. */
    Judgement amend(Judgement judgement) {
        Optional<String> objection = suspect().map(this::describe);
        if (objection.isEmpty()) {
            return judgement;
        }
        Verdict verdict = judgement.verdict();
        String advice = " Fix the driver, or approve this build if its picture is right.";
        return new Judgement(
                verdict == Verdict.FAIL ? verdict : Verdict.INCONCLUSIVE,
                verdict == Verdict.FAIL || verdict == Verdict.INCONCLUSIVE
                        ? judgement.reason() + " " + objection.get() + advice
                        : objection.get() + " So its speed proves nothing." + advice + "\n" + judgement.reason(),
                judgement
                        .comparison()
                        .map(found -> new Judgement.Comparison(
                                found.change(), found.margin(), false, found.runsUsed(), found.evidence())),
                judgement.paired());
    }

    private Optional<Drawing> suspect() {
        return drawn.stream()
                .filter(one -> changed(one) || !approved && one.ruledOut().isPresent())
                .findFirst();
    }

    private boolean changed(Drawing drawing) {
        return !references.isEmpty() && references.stream().noneMatch(drawing::matches);
    }

    private String describe(Drawing drawing) {
        Optional<String> flaw = drawing.ruledOut();
        if (!changed(drawing)) {
            return "It draws a picture that the OpenGL ES specification rules out: " + flaw.orElseThrow() + ".";
        }
        return String.format(
                        Locale.ROOT,
                        "It draws another picture than %s: %.1f%% of the pixels differ.",
                        approved ? "the approved one" : "the control",
                        drawing.distance(nearest(drawing).orElseThrow()))
                + flaw.map(text -> " The OpenGL ES specification rules it out: " + text + ".")
                        .orElse("");
    }
}
