package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.stats.SequentialSignTest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The sequential Sign Test on the pairs of one series, of which there is at least one. */
final class PairedTest {
    /** The share of unchanged builds that may fail. */
    private static final double BUILD_ERROR = 0.01;

    /** What the stalls get of a series' part of that, and the full-length runs again. The level gets the rest. */
    private static final double TAIL_SHARE = 0.1;

    /** A pass shows that the loss is under the margin plus this. */
    private static final double BEYOND_MARGIN = 3.5;

    /** Stalls put a pass off from this evidence on, which one stall on the candidate's side alone reaches. */
    private static final double STALL_HINT = 1.5;

    /** And only while they come in one pair of so many: rarer ones are left to the full-length runs. */
    private static final int STALL_RARITY = 12;

    /** From this evidence on, stalls rule a pass out even when time is spent. */
    private static final double STALL_DOUBT = 20;

    /** What it would take to decide, and the option that gives the time for it. */
    private record More(long count, double secondsEach, String what, String option) {}

    private final Metric metric;
    private final Control control;
    private final double margin;
    private final double bound;
    private final double levelEvidence;
    private final double tailEvidence;
    private final Losses losses;
    private final double stall;
    private final Lopsided stalls;
    private final Lopsided atLength;

    /** @param among how many series share the build's budget of error */
    PairedTest(Series series, Control control, double margin, int among) {
        this.control = control;
        this.margin = margin;
        metric = series.metric();
        bound = margin + BEYOND_MARGIN;
        levelEvidence = among / (BUILD_ERROR * (1 - 2 * TAIL_SHARE));
        tailEvidence = among / (BUILD_ERROR * TAIL_SHARE);
        losses = new Losses(series);
        Tails tails = new Tails(series, control, bound);
        stall = tails.stall();
        stalls = tails.stalls(losses.median());
        atLength = tails.atLength();
    }

    /** A pass that is shown already does not end it while the estimate is above the margin. */
    boolean needsPair() {
        boolean stallsHinted = stalls.evidence() >= STALL_HINT && stalls.candidate() * STALL_RARITY >= stalls.pairs();
        return !bounded() || losses.median() > margin || stallsHinted || stalls.evidence() >= STALL_DOUBT;
    }

    /** Whether only the full-length runs stand in the way of a pass. */
    boolean needsRun() {
        return bounded() && doubtedAtLength();
    }

    boolean fails() {
        return slower() || stalls.evidence() >= tailEvidence || atLength.evidence() >= tailEvidence;
    }

    private boolean slower() {
        return evidenceOf(losses.above(margin)) >= levelEvidence;
    }

    private boolean bounded() {
        return evidenceOf(losses.below(bound)) >= Losses.BOUND_EVIDENCE;
    }

    private double evidenceOf(int hits) {
        return SequentialSignTest.evidence(hits, losses.count() - hits);
    }

    /** A mere lead would last for ever on a noisy device, as it does with a fair coin. */
    private boolean doubtedAtLength() {
        return atLength.candidate() > 2 * atLength.control() && 3 * atLength.candidate() > atLength.pairs();
    }

    Judgement judgement(boolean edited) {
        PairedChange change = losses.change();
        String figure = "Against the control: " + change.inSentence(metric)
                + change.phase().map(phase -> ", mostly in " + phase).orElse("") + ". ";
        String ofMargin = "the margin of " + amount(margin) + (edited ? ", as edited" : "");
        String stalled = "its worst sample is over " + amount(stall) + " worse than the other side's "
                + stalls.counts("pair") + ".";
        String decayed = "at full length it decays, stalls or falls behind " + atLength.counts("run") + ".";
        if (slower()) {
            return verdict(Verdict.FAIL, figure + "The pairs show a loss beyond " + ofMargin + ".", change);
        }
        if (fails()) {
            String why = stalls.evidence() >= tailEvidence ? "it stalls: " + stalled : decayed;
            return verdict(Verdict.FAIL, figure + "But " + why, change);
        }
        if (!bounded()) {
            String neither =
                    "That is not enough to be sure of a loss beyond " + ofMargin + ", or of one under " + amount(bound);
            boolean looksSure =
                    change.interval().filter(bounds -> bounds.low() > margin).isPresent();
            String why = looksSure ? ": a failure takes more evidence than the interval does." : ".";
            return undecided(
                    "The pairs do not show whether it is worse than the control.",
                    figure + neither + why,
                    morePairs(pairsToDecide()),
                    change);
        }
        if (stalls.evidence() >= STALL_DOUBT) {
            long needed = stalls.pairsNeeded(tailEvidence) - stalls.pairs();
            return undecided(
                    "It may stall more often than the control, but too few pairs confirm that.",
                    figure + "But it may stall: " + stalled,
                    morePairs(needed),
                    change);
        }
        if (doubtedAtLength()) {
            long needed = atLength.pairsNeeded(tailEvidence) - atLength.pairs();
            return undecided(
                    "It may fall behind the control in a long run, but too few reruns confirm that.",
                    figure + "But " + decayed,
                    new More(needed, control.runSeconds(), "reruns", Remedies.rerunBudget()),
                    change);
        }
        return verdict(
                Verdict.PASS,
                figure + "The pairs rule out a loss of " + amount(bound) + " or more, and show none beyond " + ofMargin
                        + ".",
                change);
    }

    /** How many more would show one or the other, if they went on like these; under one if no number would. */
    private long pairsToDecide() {
        // One more sign of each kind keeps a few equal signs from promising too much.
        double count = losses.count() + 2.0;
        return IntStream.concat(
                                SequentialSignTest.signsNeeded((losses.above(margin) + 1) / count, levelEvidence)
                                        .stream(),
                                SequentialSignTest.signsNeeded((losses.below(bound) + 1) / count, Losses.BOUND_EVIDENCE)
                                        .stream())
                        .map(needed -> Math.max(needed, losses.count() + 1))
                        .min()
                        .orElse(0)
                - losses.count();
    }

    private More morePairs(long count) {
        double seconds =
                control.pairs().stream().mapToDouble(pair -> pair.seconds()).sum() / losses.count();
        return new More(count, seconds, "pairs", Remedies.pairBudget());
    }

    private Judgement undecided(String doubt, String reason, More more, PairedChange change) {
        if (more.count() <= 0) {
            return verdict(
                            Verdict.INCONCLUSIVE,
                            reason + " At this scatter it would take many times the time that it had.",
                            change)
                    .undecided(doubt + " Measure on a quieter device, or give its threshold a wider margin.");
        }
        long seconds = (long) Math.ceil(more.count() * more.secondsEach());
        String estimate =
                " Deciding would take about " + seconds + " s more, for " + more.count() + " more " + more.what() + ".";
        return verdict(Verdict.INCONCLUSIVE, reason + estimate, change)
                .undecided(doubt + " Give it about " + seconds + " s more for " + more.what() + ", with "
                        + more.option() + ".");
    }

    private Judgement verdict(Verdict verdict, String reason, PairedChange change) {
        Map<String, Double> evidence = new LinkedHashMap<>();
        evidence.put("worse", (double) losses.above(margin));
        evidence.put("withinBound", (double) losses.below(bound));
        evidence.put("candidateStalls", (double) stalls.candidate());
        evidence.put("controlStalls", (double) stalls.control());
        evidence.put("candidateDecays", (double) atLength.candidate());
        evidence.put("controlDecays", (double) atLength.control());
        boolean improved = verdict == Verdict.PASS
                && change.interval().filter(bounds -> bounds.high() < -bound).isPresent();
        return new Judgement(
                verdict,
                reason,
                Optional.of(new Judgement.Comparison(
                        changeOfValue(change.change()), margin, improved, atLength.pairs(), evidence)),
                Optional.of(change));
    }

    /** A comparison speaks of the value, and a rate falls by less than its time grows. */
    private double changeOfValue(double loss) {
        return metric.better() == Direction.LOWER ? loss : 100 * (100 / Math.max(100 + loss, 0.01) - 1);
    }

    private String amount(double size) {
        return metric.changeUnit().spell(size);
    }
}
