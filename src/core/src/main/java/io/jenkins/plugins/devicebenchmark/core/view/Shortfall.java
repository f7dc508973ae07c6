package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.model.ChangeUnit;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.NewSystem;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.Map;
import java.util.Optional;

/** By how much a failed series falls short, and how sure that is. It words the stored figures, and tests nothing. */
public record Shortfall(JudgedSeries judged) {
    /** Such as "20.0% slower than the threshold". Empty if it failed for something else than its level. */
    public String headline() {
        return loss().map(loss -> new SeriesView(judged).absoluteChange().orElseGet(() -> size(loss)))
                .or(() -> judged.judgement().budgets().stream()
                        .filter(check -> check.verdict() == Verdict.FAIL)
                        .map(check -> Figures.quantity(
                                        check.measured(), check.budget().unit()) + " breaks its budget, "
                                + check.budget().text())
                        .findFirst())
                .orElse("");
    }

    /** "Slower" always counts the time for the same work. A threshold counts the fall of a rate, which is a smaller number. */
    private String size(double loss) {
        Metric metric = judged.series().metric();
        if (judged.judgement().paired().isPresent()) {
            return PairedChange.size(loss, metric) + " than the control";
        }
        return metric.better() == Direction.HIGHER
                ? metric.changeUnit().spell(loss) + " short of the threshold"
                : PairedChange.size(loss, metric) + " than the threshold";
    }

    /** What happened and what to do, without statistics. Empty where the reason itself begins with that, or nothing is to be done. */
    Optional<String> opening() {
        Judgement judgement = judged.judgement();
        if (judged.verdict() == Verdict.FAIL) {
            return Optional.of(failure() + " " + remedy());
        }
        if (judged.verdict() == Verdict.PASS && new SeriesView(judged).improved()) {
            return Optional.of(
                    "It is much better than the " + (judgement.paired().isPresent() ? "control" : "threshold")
                            + ". Check that the benchmark still does its work, and then approve it to keep the gain.");
        }
        return judgement
                .comparison()
                .filter(any -> judged.verdict() == Verdict.INCONCLUSIVE
                        && judgement.opening().isEmpty())
                .map(any -> "It was measured, but can neither pass nor fail. The next line says what would decide it.");
    }

    private String failure() {
        boolean paired = judged.judgement().paired().isPresent();
        if (loss().isPresent()) {
            boolean absolute = new SeriesView(judged).absoluteChange().isPresent();
            return absolute
                    ? "It is worse than the " + (paired ? "control: " : "threshold: ") + headline() + "."
                    : "It is " + headline() + ".";
        }
        if (!headline().isEmpty()) {
            return headline() + ".";
        }
        return paired
                ? "It is mostly as fast as the control, but it stalls, or slows down during a long run."
                : "Its value is within the margin, but some of its samples or runs are worse than the threshold's.";
    }

    private String remedy() {
        if (judged.judgement().evidence(Judgement.Comparison.INHERITED).isPresent()) {
            return "The target branch is worse too, so look there first.";
        }
        if (NewSystem.slowing(judged).isPresent()) {
            return "The device has a new OS build, so check that before the code.";
        }
        boolean budget = judged.judgement().budgets().stream().anyMatch(check -> check.verdict() == Verdict.FAIL);
        return "Find the change that caused it, or "
                + (budget ? "have the budget changed." : "approve it if it is intended.");
    }

    /** A sentence; empty where the stored figures give none. */
    public String certainty() {
        if (loss().isEmpty()) {
            return "";
        }
        Judgement.Comparison comparison = judged.judgement().comparison().orElseThrow();
        Map<String, Double> evidence = comparison.evidence();
        if (evidence.containsKey(Judgement.Comparison.EXACT_DIFFERENCE)) {
            return "The series is exact, so this is no noise.";
        }
        Optional<PairedChange> paired = judged.judgement().paired();
        if (paired.isPresent()) {
            ChangeUnit unit = judged.series().metric().changeUnit();
            return paired.get()
                    .interval()
                    .map(bounds -> "The 95% interval of " + paired.get().pairs() + " pairs is "
                            + unit.spell(bounds.low()) + " to " + unit.spell(bounds.high()) + ".")
                    .orElse("");
        }
        Double worse = evidence.get("worseRuns");
        if (worse == null || worse < 1) {
            return "";
        }
        int runs = comparison.runsUsed();
        Double chance = evidence.get("pValue");
        return (runs == 1 ? "Its only run is worse" : Figures.number(worse) + " of " + runs + " runs are worse")
                + (chance == null
                        ? ""
                        : ", with a p-value of " + Evidence.small(chance) + (runs == 1 ? "" : " in the best of them"))
                + ".";
    }

    /** Towards the worse side, if that is beyond the margin. A stall, a tail or a budget can fail it without that. */
    private Optional<Double> loss() {
        int sign = judged.series().metric().better() == Direction.LOWER ? 1 : -1;
        return judged.judgement()
                .comparison()
                .filter(any -> judged.verdict() == Verdict.FAIL)
                .flatMap(found -> Optional.of(judged.judgement()
                                .paired()
                                .map(PairedChange::change)
                                .orElse(sign * found.change()))
                        .filter(loss -> loss > found.margin()));
    }
}
