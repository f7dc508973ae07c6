package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Goes through a series' runs in order: the first that passes ends it, and it fails only if all look worse. */
final class Confirmation {
    private final Rule rule;

    private final Reference reference;
    private final int reruns;
    private final List<double[]> suspects = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<double[]> runs = new ArrayList<>();
    private final DoubleSummaryStatistics headlines = new DoubleSummaryStatistics();
    private Gauge gauge;
    private Optional<String> objection = Optional.empty();
    private int used;

    Confirmation(Rule rule, Gauge gauge, int reruns) {
        this.rule = rule;
        this.gauge = gauge;
        this.reruns = reruns;
        reference = gauge.reference();
    }

    /** Takes the next run. Those after the decision cannot fail a series, but can put a pass in doubt. */
    void add(Run run) {
        double[] samples = reference.orient(run);
        if (runs.isEmpty()) {
            gauge = gauge.suitedTo(samples.length);
        }
        runs.add(samples);
        reference.headline(run).ifPresent(headlines);
        if (suspects.size() <= reruns && !passed()) {
            used++;
            examine(samples);
        }
    }

    private void examine(double[] run) {
        Optional<String> unfit = gauge.objection(run.length);
        if (unfit.isPresent()) {
            objection = unfit;
            return;
        }
        Finding finding = gauge.examine(run, 0);
        findings.add(finding);
        if (finding.worse()) {
            suspects.add(run);
        }
    }

    /** Whether some run has looked worse, and none has passed. */
    boolean suspect() {
        return !passed() && !suspects.isEmpty();
    }

    private boolean passed() {
        return findings.size() > suspects.size();
    }

    boolean needsRerun() {
        return suspect() && runs.size() <= reruns;
    }

    Judgement judgement() {
        if (findings.isEmpty()) {
            return Judgement.of(Verdict.INCONCLUSIVE, objection.orElse("It has no runs. Measure it again."));
        }
        if (passed()) {
            return pass();
        }
        // The best run is the weakest evidence, so that is the one to quote.
        int best = IntStream.range(0, suspects.size())
                .boxed()
                .max(Comparator.comparingDouble(index -> Numbers.mean(suspects.get(index))))
                .orElseThrow();
        Finding finding = findings.get(best);
        String all = suspects.size() == 1 ? "" : "All " + suspects.size() + " runs look worse. In the best of them: ";
        String reason = standing(overallGain()) + " " + all + finding.words().get();
        return suspects.size() > reruns ? verdict(Verdict.FAIL, reason, finding, false) : unconfirmed(reason, finding);
    }

    private Judgement pass() {
        Finding finding = findings.get(findings.size() - 1);
        double gain = runs.size() == 1 ? overallGain() : reference.gain(Numbers.mean(runs.get(used - 1)));
        String reason = standing(gain) + " " + finding.words().get();
        if (!suspects.isEmpty()) {
            reason = Phrases.count(suspects.size(), "run") + " looked worse, but run " + used + " did not confirm it: "
                    + reason;
        }
        if (runs.size() > used) {
            String decider = suspects.isEmpty() ? "Run " + used + " of " + runs.size() + " decides: " : "";
            reason = decider + reason + " All runs together: " + standing(overallGain());
            if (contradicted()) {
                return verdict(
                        Verdict.INCONCLUSIVE,
                        reason + " The other runs contradict that pass. If they are of another"
                                + " device or setting, give them a name or profile of their own; otherwise measure again.",
                        finding,
                        false);
            }
        }
        double least = Math.min(gain, overallGain());
        boolean improved = least > 2 * gauge.margin()
                && least * Math.max(reference.scale(), Double.MIN_NORMAL)
                        > rule.share(Constant.IMPROVEMENT) * Math.abs(reference.level());
        if (improved) {
            reason += " That is a large improvement: approve it as the new threshold, or check that the benchmark"
                    + " still does its work.";
        }
        return verdict(Verdict.PASS, reason, finding, improved);
    }

    /** Whether the runs after a pass hold a confirmed failure of their own, or most of all runs are far worse. */
    private boolean contradicted() {
        int streak = 0;
        for (double[] run : fitAmong(runs.subList(used, runs.size()))) {
            streak = gauge.examine(run, 0).worse() ? streak + 1 : 0;
            if (reruns > 0 && streak > reruns) {
                return true;
            }
        }
        long far = fitAmong(runs).stream()
                .filter(run -> gauge.examine(run, rule.share(Constant.UNCONFIRMED_MARGIN))
                        .worse())
                .count();
        return 2 * far > runs.size();
    }

    private List<double[]> fitAmong(List<double[]> some) {
        return some.stream()
                .filter(run -> gauge.objection(run.length).isEmpty())
                .toList();
    }

    /** Without its reruns a suspect fails only by a wider margin, which shrinks as more runs agree. */
    private Judgement unconfirmed(String reason, Finding finding) {
        double extra = rule.share(Constant.UNCONFIRMED_MARGIN) / Math.pow(suspects.size(), 2);
        boolean certain =
                suspects.stream().allMatch(run -> gauge.examine(run, extra).worse());
        String stricter = " With " + (suspects.size() - 1) + " of the " + Phrases.count(reruns, "rerun")
                + " that confirm a failure, it had to be worse by a further " + Phrases.percent(extra)
                + " of the threshold, and it is";
        return certain
                ? verdict(Verdict.FAIL, reason + stricter + ".", finding, false)
                : verdict(
                        Verdict.INCONCLUSIVE,
                        reason + stricter + " not. Give it more runs, or more time for reruns.",
                        finding,
                        false);
    }

    /** Of the series' headline value, which takes in every run. */
    private double overallGain() {
        return reference.headlineGain(headlines.getAverage());
    }

    private String standing(double gain) {
        boolean load = reference.metric().kind() == Kind.SYSTEM_LOAD;
        String size = load ? Phrases.points(Math.abs(gain)) : Phrases.percent(Math.abs(gain));
        String change = size.startsWith("0.0")
                ? "Level with"
                : size + (gain * reference.sign() > 0 ? " higher" : " lower") + (gain > 0 ? " (better)" : " (worse)")
                        + " than";
        return change + " the threshold; the "
                + (load
                        ? "buffer is " + Phrases.points(gauge.margin())
                        : "margin is " + Phrases.percent(gauge.margin()))
                + (reference.editedMargin().isPresent() ? ", as edited." : ".");
    }

    private Judgement verdict(Verdict verdict, String reason, Finding finding, boolean improved) {
        Map<String, Double> evidence = new LinkedHashMap<>(finding.evidence());
        evidence.put("requiredReruns", (double) reruns);
        // Adding zero turns the negative zero of an unchanged lower-is-better series into a plain one.
        double change = 100 * overallGain() * reference.sign() + 0.0;
        return new Judgement(
                verdict,
                reason,
                Optional.of(new Judgement.Comparison(change, 100 * gauge.margin(), improved, used, evidence)));
    }
}
