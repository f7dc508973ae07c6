package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.ChangeUnit;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Turns what a gauge finds of all runs of a series into a verdict. The order of the runs does not matter. A series
 * fails when its worse runs outnumber the others by more than the reruns, when all of too few runs are worse by a wider
 * margin, or when most runs are far worse. The samples of one run are not independent, so a gauge's p-value is not the
 * chance of a false failure: the margin and the reruns are what keep that low.
 */
final class Confirmation {
    /** By how much more a single run must be worse to fail without reruns. For n runs it is divided by n squared. */
    private static final double UNCONFIRMED = 0.15;
    /** Losses beyond the margin are counted in steps of the margin's own size, within these bounds. */
    private static final double LEAST_STEP = 0.02;

    private static final double LARGEST_STEP = 0.08;
    /** A run that is this many steps beyond the margin is far worse. */
    private static final int FAR = 3;
    /** So many such runs can fail a series although others are fine, and one fewer puts it in doubt. */
    private static final int FAR_RUNS = 3;

    /** A larger share of them, beyond the threshold's own, rules out a pass. */
    private static final double DOUBTFUL_SHARE = 0.2;

    /** A gain beyond this and twice the margin is pointed out: it is a new threshold, or a broken benchmark. */
    private static final double IMPROVEMENT = 0.1;

    /** Reference runs that differ by this factor give no level. */
    private static final double DISAGREEMENT = 2;

    private record Examined(Launch run, Finding finding) {}

    private final Series series;
    private final Gauge gauge;
    private final Reference reference;
    private final int reruns;
    private final List<Launch> runs;
    private final List<Examined> worse = new ArrayList<>();
    private final List<Examined> fine = new ArrayList<>();

    /** @param series in the unit of the gauge's reference */
    Confirmation(Series series, Gauge general, int reruns) {
        this.series = series;
        this.reruns = reruns;
        runs = Launch.all(series).stream()
                .sorted(Comparator.comparingDouble(Launch::figure))
                .toList();
        gauge = general.suitedTo(runs.stream().mapToInt(Launch::size).min().orElse(0));
        reference = gauge.reference();
        for (Launch run : runs) {
            if (gauge.objection(run.size()).isEmpty()) {
                Finding finding = gauge.examine(run, 0);
                (finding.worse() ? worse : fine).add(new Examined(run, finding));
            }
        }
    }

    /** Whether every run that could be examined looks worse. */
    boolean suspect() {
        return fine.isEmpty() && !worse.isEmpty();
    }

    /** One good run does not clear a series, so after a bad one all reruns are made. */
    boolean needsRerun() {
        return !worse.isEmpty() && series.runs().size() <= reruns && !cleared();
    }

    boolean looksWorse() {
        return !worse.isEmpty();
    }

    /** The classic rule stops at the first good run. */
    private boolean cleared() {
        return gauge.toTheLetter() && fine.size() == 1 && runs.size() <= reruns + 1;
    }

    Judgement judgement() {
        if (worse.isEmpty() && fine.isEmpty()) {
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    runs.isEmpty()
                            ? "It has no runs. Measure it again."
                            : gauge.objection(runs.get(0).size()).orElseThrow());
        }
        if (worse.isEmpty()) {
            return pass(
                    fine.size() == 1 ? "" : "None of its " + fine.size() + " runs looks worse. In the worst of them: ");
        }
        if (worse.size() - fine.size() > reruns) {
            return suspected("");
        }
        if (cleared()) {
            return unconfirmedByOthers();
        }
        return fine.isEmpty() ? unconfirmed() : divided();
    }

    /** Without its reruns a suspect fails only by a wider margin, which shrinks as more runs agree. */
    private Judgement unconfirmed() {
        double further = UNCONFIRMED / Math.pow(worse.size(), 2);
        double extra = inPoints() ? further * Math.abs(reference.level()) / reference.scale() : further;
        String stricter = " With " + (worse.size() - 1) + " of the " + Phrases.count(reruns, "rerun")
                + " that confirm a failure, it had to be worse by a further " + Phrases.percent(further)
                + " of the threshold";
        if (countWorse(runs, extra) < worse.size()) {
            return suspected(stricter + ", and it is not.")
                    .undecided(
                            "It looks worse than the threshold, but too few runs confirm that. " + Remedies.moreRuns());
        }
        long approved = countWorse(reference.all(), extra);
        return approved > Math.max(1, worse.size() - 1)
                ? suspected(" But " + approved + " of the threshold's runs are like that too.")
                        .undecided("It looks worse than the threshold, but so do some of the approved runs. "
                                + Remedies.moreRuns())
                : suspected(stricter + ", and it is.");
    }

    /** Some runs are worse and some are not: a regression if far more are far worse than among the threshold's. */
    private Judgement divided() {
        double step = step();
        int count = worse.size() + fine.size();
        long far = countWorse(worse.stream().map(Examined::run).toList(), FAR * step);
        long approved = far == 0 ? 0 : countWorse(reference.all(), FAR * step);
        double excess = far - (double) approved * count / reference.all().size();
        String shares = " " + far + " of its " + count + " runs are far worse, against " + approved
                + " of the threshold's " + reference.all().size() + ".";
        String mixed = "Some of its runs are worse than the threshold, and others are not. " + Remedies.moreRuns()
                + " If the runs come from different devices or settings, give each a name or profile of its own.";
        // One or two reference runs may have missed slow launches that were always there.
        double needed = reference.all().size() < FAR_RUNS ? 0.75 : 0.5;
        if (far >= FAR_RUNS && excess > needed * count) {
            return suspected(shares);
        }
        if (far >= FAR_RUNS - 1 && excess > DOUBTFUL_SHARE * count) {
            return suspected(shares).undecided(mixed);
        }
        boolean mostly = worse.size() - fine.size() >= FAR_RUNS;
        return Numbers.below(gauge.margin() + (mostly ? 0 : step), loss())
                ? suspected(" That is too few runs for a failure, and too large a loss for a pass.")
                        .undecided(mixed)
                : unconfirmedByOthers();
    }

    private Judgement unconfirmedByOthers() {
        return pass(share() + " worse, which the others do not confirm. In the worst of the others: ");
    }

    private double step() {
        return Math.min(Math.max(gauge.margin(), LEAST_STEP), LARGEST_STEP);
    }

    /** Runs with too few samples to be examined cannot fail a series, but it does not pass while they read worse. */
    private Optional<String> unexamined() {
        return runs.stream()
                .filter(run -> Numbers.below(gauge.margin(), loss())
                        || Numbers.below(gauge.margin() + FAR * step(), reference.loss(run.figure())))
                .flatMap(run -> gauge.objection(run.size()).stream())
                .findFirst();
    }

    private long countWorse(List<Launch> some, double extra) {
        return some.stream()
                .filter(run -> gauge.objection(run.size()).isEmpty()
                        && gauge.examine(run, extra).worse())
                .count();
    }

    private String share() {
        return worse.size() + " of " + (worse.size() + fine.size()) + " runs " + (worse.size() == 1 ? "looks" : "look");
    }

    /** A failure. The best of the worse runs is the weakest evidence, so that is the one to quote. */
    private Judgement suspected(String ending) {
        Finding best = worse.get(worse.size() - 1).finding();
        String which = fine.isEmpty() ? "All " + worse.size() + " runs look" : share();
        String counts = runs.size() == 1 ? "" : which + " worse. In the best of them: ";
        return verdict(Verdict.FAIL, counts + best.words().get() + ending, best, false);
    }

    private Judgement pass(String counts) {
        Finding worst = fine.get(0).finding();
        Optional<String> unexamined = unexamined();
        if (unexamined.isPresent()) {
            return verdict(Verdict.INCONCLUSIVE, "The runs that can be examined are fine.", worst, false)
                    .undecided("Some runs that read worse cannot be examined. " + unexamined.get());
        }
        double[] approved = reference.figures();
        double best = StatUtils.max(approved);
        double least = StatUtils.min(approved);
        boolean disagree = !gauge.toTheLetter()
                && reference.hasTrueZero()
                && best * least > 0
                && Math.max(best / least, least / best) >= DISAGREEMENT;
        if (disagree && Numbers.below(gauge.margin(), (best - value()) / Math.abs(best))) {
            return verdict(
                            Verdict.INCONCLUSIVE,
                            "But the threshold's own runs range from " + reference.spell(best) + " to "
                                    + reference.spell(least) + ", and it is worse than the best of them.",
                            worst,
                            false)
                    .undecided(
                            "The approved runs differ too much from each other to judge it by. Approve runs that agree.");
        }
        boolean improved = !disagree
                && -loss() > 2 * gauge.margin()
                && -loss() * Math.max(reference.scale(), Double.MIN_NORMAL) > IMPROVEMENT * Math.abs(reference.level());
        String remark = improved ? " That is a large improvement." : "";
        return verdict(Verdict.PASS, counts + worst.words().get() + remark, worst, improved);
    }

    private boolean inPoints() {
        return reference.metric().changesInPoints();
    }

    private double value() {
        return reference.sign() * series.value().orElseThrow();
    }

    private double loss() {
        return reference.loss(value());
    }

    private String standing(double loss) {
        ChangeUnit unit = reference.metric().changeUnit();
        String size = unit.spell(100 * Math.abs(loss));
        // From zero there is no percentage.
        String amount = reference.scale() > 0
                ? size
                : Phrases.quantity(
                        Math.abs(series.value().orElse(0)), reference.metric().unit());
        String change = size.startsWith("0.0")
                ? "Level with"
                : amount + (loss * reference.sign() < 0 ? " higher" : " lower") + (loss < 0 ? " (better)" : " (worse)")
                        + " than";
        int wild = reference.all().size() - reference.figures().length;
        return change + " the threshold" + (wild > 0 ? ", which leaves out " + Phrases.count(wild, "outlying run") : "")
                + "; the "
                + (inPoints() ? "buffer is " : "margin is ") + unit.spell(100 * gauge.margin())
                + (reference.editedMargin().isPresent() ? ", as edited." : ".");
    }

    private Judgement verdict(Verdict verdict, String reason, Finding quoted, boolean improved) {
        double loss = loss();
        Finding finding = quoted.with(
                        Judgement.Comparison.LIMIT,
                        reference.sign() * (reference.level() - gauge.margin() * reference.scale()))
                .with("worseRuns", worse.size())
                .with("requiredReruns", reruns);
        // Adding zero turns the negative zero of an unchanged series into a plain one.
        double change = -100 * loss * reference.sign() + 0.0;
        return new Judgement(
                verdict,
                standing(loss) + " " + reason,
                Optional.of(new Judgement.Comparison(
                        change, 100 * gauge.margin(), improved, runs.size(), finding.evidence())));
    }
}
