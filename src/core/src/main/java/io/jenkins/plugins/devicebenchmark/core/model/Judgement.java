package io.jenkins.plugins.devicebenchmark.core.model;

import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A verdict with its reason and the numbers behind it.
 *
 * @param reason sentences for people, without the name of the series. That of an inconclusive comparison has an {@link #opening()}
 * @param comparison present when the series could be compared with a threshold or a control
 * @param paired present when it was compared with a control, to which the comparison then refers too
 * @param budgets how it stood to each of its budgets
 * @param muted present exactly when the verdict is {@link Verdict#MUTED}
 */
public record Judgement(
        Verdict verdict,
        String reason,
        Optional<Comparison> comparison,
        Optional<PairedChange> paired,
        List<Budget.Check> budgets,
        Optional<Muted> muted) {
    public Judgement {
        budgets = List.copyOf(budgets);
    }

    /** @param otherwise the verdict that the mute has set aside */
    public record Muted(LocalDate until, Verdict otherwise) {}

    /** One that is not muted. */
    public Judgement(
            Verdict verdict,
            String reason,
            Optional<Comparison> comparison,
            Optional<PairedChange> paired,
            List<Budget.Check> budgets) {
        this(verdict, reason, comparison, paired, budgets, Optional.empty());
    }

    /** The verdict, or for a muted series what it would have been. */
    public Verdict unmuted() {
        return muted.map(Muted::otherwise).orElse(verdict);
    }

    /**
     * The first line of an inconclusive comparison's reason: what happened and what to do, without statistics. The
     * reasons that earlier releases stored have none.
     */
    public Optional<String> opening() {
        int end = reason.indexOf('\n');
        return verdict == Verdict.INCONCLUSIVE && comparison.isPresent() && end > 0
                ? Optional.of(reason.substring(0, end))
                : Optional.empty();
    }

    /** The reason without its {@link #opening()}, for a verdict that overrules this one and so has other advice. */
    public String details() {
        return opening().map(line -> reason.substring(line.length() + 1)).orElse(reason);
    }

    /** The same figures as an inconclusive verdict, whose reason has this {@link #opening()}. */
    public Judgement undecided(String opening) {
        return new Judgement(Verdict.INCONCLUSIVE, opening + "\n" + details(), comparison, paired, budgets);
    }

    /** The same with a sentence at the end of its reason. */
    public Judgement noting(String sentence) {
        return new Judgement(verdict, reason + " " + sentence, comparison, paired, budgets, muted);
    }

    /** A figure of its evidence, if it has that. */
    public Optional<Double> evidence(String name) {
        return comparison.map(found -> found.evidence().get(name));
    }

    /** One that rests on no budget. */
    public Judgement(Verdict verdict, String reason, Optional<Comparison> comparison, Optional<PairedChange> paired) {
        this(verdict, reason, comparison, paired, List.of());
    }

    /** One that rests on no pairs. */
    public Judgement(Verdict verdict, String reason, Optional<Comparison> comparison) {
        this(verdict, reason, comparison, Optional.empty());
    }

    /**
     * How a series stands to its threshold. Change and margin are in percent of the threshold's value, but for System
     * Load, where they are percentage points.
     *
     * @param change above zero when the value is higher than the threshold's, whichever way is better
     * @param improved whether it is so much better that it is either a new threshold or a broken benchmark
     * @param runsUsed how many runs it took to decide
     * @param evidence further named numbers, such as the Sign Test's counts and p-value
     */
    public record Comparison(
            double change, double margin, boolean improved, int runsUsed, Map<String, Double> evidence) {
        /** The evidence that holds the threshold's value moved by the margin, in the series' unit. */
        public static final String LIMIT = "limit";

        /** The evidence of an exact series: by how much it is higher than what it was held against, in its unit. */
        public static final String EXACT_DIFFERENCE = "exactDifference";

        /** The evidence of a series that needed an accepted {@link Slowdown}: its amount. */
        public static final String ACCEPTED = "acceptedSlowdown";

        /** The evidence of a pull request's series that is slower on its target too: by how much it is there. */
        public static final String INHERITED = "inheritedSlowdown";

        public Comparison {
            evidence = Collections.unmodifiableMap(new LinkedHashMap<>(evidence));
        }
    }

    public static Judgement of(Verdict verdict, String reason) {
        return new Judgement(verdict, reason, Optional.empty());
    }
}
