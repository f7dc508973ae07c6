package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.ledger.Candidates;
import io.jenkins.plugins.devicebenchmark.core.ledger.Standing;
import io.jenkins.plugins.devicebenchmark.core.model.Headline;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.verdict.Losses;
import io.jenkins.plugins.devicebenchmark.core.verdict.Margin;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** What approving one series would change. */
public final class Candidacy implements Listed {
    /** How many runs make a good threshold. */
    private static final int RECOMMENDED_RUNS = 5;

    /** A run is far from the others by this many percent or points, and this many times as far as half of them are. */
    private static final double FAR = 5;

    private static final double FAR_DISTANCES = 6;

    private final Candidates.Pool pool;
    private final Optional<Threshold> before;
    private final Threshold after;
    private final Rule rule;
    private final Difference difference;

    /** @param own how the job's own threshold is made up; {@code before} may be inherited */
    Candidacy(Candidates.Pool pool, Optional<Threshold> before, Optional<Standing> own, Rule rule) {
        this.pool = pool;
        this.before = before;
        this.rule = rule;
        Standing standing = pool.replacing(own);
        after = new Threshold(pool.series(), standing.scale(), standing.margin());
        difference = new Difference(after.key(), before, Optional.of(pool.series()), rule);
    }

    public Difference difference() {
        return difference;
    }

    @Override
    public SeriesKey key() {
        return after.key();
    }

    @Override
    public String state() {
        return difference.state();
    }

    /** As {@link Difference#phases()}. */
    public String phases() {
        return difference.phases();
    }

    @Override
    public boolean noteworthy() {
        return difference.noteworthy();
    }

    /** Such as "5 → 1". */
    public String runs() {
        return fromTo(threshold -> Integer.toString(threshold.reference().runs().size()));
    }

    /** The margin that would apply, after the one that does. */
    public String margin() {
        return fromTo(this::marginOf);
    }

    /** The margin of the builds that use its subject as their control. Empty without a subject, or if {@link #margin} says the same. */
    public String marginOfPairs() {
        String paired = Figures.margin(
                after.margin().orElse(Losses.MARGIN), after.reference().metric().kind());
        return after.subject().isEmpty() || rule.isExact(after.reference()) || paired.equals(marginOf(after))
                ? ""
                : paired;
    }

    private String marginOf(Threshold threshold) {
        OptionalDouble margin = Margin.of(rule, threshold);
        return margin.isPresent()
                ? Figures.margin(
                        margin.getAsDouble(), threshold.reference().metric().kind())
                : Figures.NONE;
    }

    /** What a person should know before approving it. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        before.ifPresent(old -> {
            if (losesRuns()) {
                warnings.add(old.reference().runs().size() + " runs give way to " + difference.runs() + ".");
            }
            if (old.scale() != 1) {
                warnings.add("The scale of " + Figures.number(old.scale()) + " is dropped.");
            }
            if (old.margin().isPresent() && after.margin().isEmpty()) {
                warnings.add("The edited margin that it inherits is dropped.");
            }
            if (rule.isExact(old.reference()) && !rule.isExact(after.reference())) {
                warnings.add("Its file no longer calls it exact, so it gets the margin of a noisy series.");
            }
            if (old.subject().isPresent() && after.subject().isEmpty()) {
                warnings.add("It kept no subject, so the approved control is dropped.");
            }
        });
        farRun().ifPresent(warnings::add);
        return warnings;
    }

    /** The words by which a page sums up the chosen rows: the state, and perhaps "fewer" and "scattered". */
    public String effects() {
        return state() + (losesRuns() ? " fewer" : "") + (farRun().isPresent() ? " scattered" : "");
    }

    /** A subject is measured again in every build, and an exact series does not scatter, so neither needs more runs. */
    public boolean fewRuns() {
        return difference.runs() < RECOMMENDED_RUNS && after.subject().isEmpty() && !rule.isExact(after.reference());
    }

    /**
     * The build's verdict tells while its threshold is still in force, because it knows the control and the reruns.
     *
     * @param judged by the newest of the builds that had the series
     */
    boolean needsDecision(Optional<JudgedSeries> judged) {
        if (before.isEmpty()) {
            return true;
        }
        if (before.get().equals(after)) {
            return false;
        }
        return judged.filter(one -> one.threshold()
                        .equals(before.filter(Threshold::hasRuns)
                                .map(old -> old.inUnitOf(one.series().metric()))))
                .map(one -> one.verdict() != Verdict.PASS && one.verdict() != Verdict.MUTED
                        || one.judgement()
                                .comparison()
                                .filter(Judgement.Comparison::improved)
                                .isPresent())
                .orElse(!difference.similar());
    }

    private boolean losesRuns() {
        return !rule.isExact(after.reference())
                && before.filter(old -> old.reference().runs().size() > difference.runs())
                        .isPresent();
    }

    private Optional<String> farRun() {
        Metric metric = pool.series().metric();
        List<Run> runs = pool.series().runs();
        if (runs.size() < 3 || !runs.stream().allMatch(metric::counts)) {
            return Optional.empty();
        }
        double[] figures = Headline.ofEach(metric, runs);
        double median = new Median().evaluate(figures);
        double[] distances =
                Arrays.stream(figures).map(figure -> Math.abs(figure - median)).toArray();
        int farthest = IntStream.range(0, distances.length)
                .boxed()
                .max(Comparator.comparingDouble(index -> distances[index]))
                .orElseThrow();
        if (metric.changeUnit().of(distances[farthest], median) < FAR
                || distances[farthest] < FAR_DISTANCES * new Median().evaluate(distances)) {
            return Optional.empty();
        }
        return Optional.of("A run of " + pool.origins().get(farthest) + " is far from the others: "
                + Figures.quantity(figures[farthest], metric.unit()) + ", where the median is "
                + Figures.quantity(median, metric.unit()) + ".");
    }

    private String fromTo(Function<Threshold, String> figure) {
        String next = figure.apply(after);
        return before.map(figure)
                        .filter(old -> !old.equals(next))
                        .map(old -> old + " \u2192 ")
                        .orElse("")
                + next;
    }
}
