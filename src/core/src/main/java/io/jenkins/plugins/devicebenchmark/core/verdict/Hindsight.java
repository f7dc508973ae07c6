package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Headline;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Units;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Adds what earlier builds found to a verdict against stored runs. It can turn a doubt into a failure, and a failure or a
 * pass into a doubt. It never makes a pass. A build counts only if it was held against the same threshold on the same
 * system, so an approval or a new OS starts the count again, unless most builds bring a system of their own.
 */
final class Hindsight {
    /** So many builds in a row that look worse fail a series, also where its level shows nothing, as with a worse tail. */
    private static final int ROW = 12;
    /** After so many cries, a failure without its reruns is not believed. With them it takes one more. */
    private static final int CRIES = 2;

    /** Nor is one that is within so many standard deviations of what the series does from build to build. */
    private static final double DEVIATIONS = 8;
    /** A loss of about half or more has that excuse only within {@link #FEW_DEVIATIONS}. */
    private static final double LARGE = 40;

    private static final double FEW_DEVIATIONS = 3;
    /** A steadier series has no such excuse, even if its value is not what failed it. */
    private static final double NOISY = 2.5;
    /** A row counts if it is so many standard errors from the threshold's runs. */
    private static final double ROW_ERRORS = 5;

    private static final double ROUNDING = 1e-9;

    private final Series series;
    private final List<Double> cries;
    private final double noise;
    private final List<Earlier.Build> builds;
    private final double[] approved;
    private final double approvedLevel;
    /** Of all the threshold's runs. */
    private final double[] runs;
    /** Those of the threshold's runs, then of the builds that count, and last the series' own. */
    private final double[] history;

    private final Levels levels;

    /** @param threshold in the unit of the series */
    Hindsight(Series series, Threshold threshold, Earlier.Past past) {
        this.series = series;
        cries = past.cries();

        double factor = Units.factor(past.unit(), series.metric().unit()).orElse(Double.NaN);
        String system = Systems.of(series);
        boolean anySystem =
                Systems.areUnderTest(Stream.concat(past.builds().stream().map(Earlier.Build::system), Stream.of(system))
                        .toList());
        double level = threshold.value();
        double[] figures = Launch.all(threshold.effective()).stream()
                .mapToDouble(run -> Launch.sign(series.metric()) * run.figure())
                .toArray();
        builds = past.builds().stream()
                .filter(build -> same(factor * build.threshold(), level))
                .filter(build -> anySystem || build.system().equals(system))
                .toList();
        double[] values = DoubleStream.concat(
                        builds.stream().mapToDouble(build -> factor * build.value()), series.value().stream())
                .toArray();
        levels = Levels.of(series.metric(), Reference.marginBase(series, threshold), Step.joined(figures, values));
        // A build that was approved is among the threshold's runs too, and must count once.
        approved = levels.of(Arrays.stream(figures)
                .filter(figure -> Arrays.stream(values).noneMatch(value -> same(value, figure)))
                .toArray());
        approvedLevel = levels.of(level);
        runs = levels.of(figures);
        double[] usual =
                Arrays.stream(figures).filter(Headline.usualAmong(figures)).toArray();
        noise = Math.max(past.noise(), usual.length < Step.LEAST_BUILDS ? 0 : Numbers.deviation(levels.of(usual)));
        history = Step.joined(approved, levels.of(values));
    }

    /** Most series pass, after a build that passed, and need no further look. */
    static boolean leaves(Judgement alone, Earlier.Past past) {
        return alone.comparison().isEmpty()
                || alone.verdict() == Verdict.PASS
                        && (past.builds().isEmpty()
                                || !past.builds().get(past.builds().size() - 1).worse());
    }

    private static boolean same(double one, double other) {
        return Math.abs(one - other) <= ROUNDING * Math.abs(other);
    }

    /** @param confirmed whether the series had all its reruns */
    Judgement amend(Judgement alone, boolean looksWorse, boolean confirmed) {
        double margin = alone.comparison().orElseThrow().margin();
        if (alone.verdict() == Verdict.FAIL) {
            return doubt(confirmed)
                    .filter(any -> lasting(margin).isEmpty() && worseInARow() + 1 < ROW)
                    .map(found -> changed(alone, found, "But ")
                            .undecided(
                                    "It looks worse than the threshold, but the series is too unsteady for one build to show that."
                                            + " Build again: it fails if the next builds stay like this."))
                    .orElse(alone);
        }
        if (alone.verdict() == Verdict.INCONCLUSIVE) {
            return lasting(margin)
                    .or(() -> row(margin))
                    .filter(any -> looksWorse)
                    .map(found -> changed(alone, found, "Earlier builds confirm it: "))
                    .orElse(alone);
        }
        return worseInARow() == 0
                ? alone
                : lasting(margin)
                        .map(found -> changed(alone, found, "But it is not back at its old level, and ")
                                .undecided(
                                        "This build would pass alone, but the series has been worse for several builds."
                                                + " Find the change that caused it, or approve it if it is intended."))
                        .orElse(alone);
    }

    private record Found(int builds, String words) {}

    private Optional<Found> lasting(double margin) {
        int first = approved.length > 0 ? approved.length : Step.LEAST_BUILDS;
        List<Integer> bounds = ChangePoints.bounds(history, first, ChangePoints.MATTERS);
        int last = bounds.size() - 2;
        if (last == 0) {
            return Optional.empty();
        }
        double[] now = ChangePoints.stretch(history, bounds, last);
        Step step = Step.between(ChangePoints.stretch(history, bounds, 0), now, new double[0]);
        double loss = levels.loss(step.after() - approvedLevel);
        boolean holds = step.rise() > 0
                && step.lasting(ChangePoints.MATTERS)
                && loss > margin
                && (now.length >= Earlier.BEYOND_CRIES
                        || cries.stream()
                                        .filter(cry -> Earlier.isLike(step.rise(), cry))
                                        .count()
                                < CRIES)
                && level() > (step.before() + step.after()) / 2;
        return Optional.of(now.length - 1)
                .filter(count -> holds)
                .map(count -> new Found(
                        count,
                        "the " + now.length + " builds " + since(count) + " are "
                                + series.metric().changeUnit().spell(loss)
                                + " worse than the threshold, which is a lasting shift."));
    }

    /** A threshold from a few lucky runs gives a row too. Its level then tells, unless the value is not what is worse. */
    private Optional<Found> row(double margin) {
        int count = worseInARow();
        if (count + 1 < ROW) {
            return Optional.empty();
        }
        double[] row = Arrays.copyOfRange(history, history.length - count - 1, history.length);
        Step step = Step.between(approved.length == 0 ? new double[] {approvedLevel} : approved, row, new double[0]);
        boolean byTail = Math.abs(step.rise()) < Math.min(1, margin) && levels.loss(step.after() - approvedLevel) < 1;
        return Optional.of(new Found(count, "all " + (count + 1) + " builds " + since(count) + " look worse."))
                .filter(any -> byTail || step.rise() > ROW_ERRORS * step.error());
    }

    private int worseInARow() {
        int count = 0;
        while (count < builds.size() && builds.get(builds.size() - 1 - count).worse()) {
            count++;
        }
        return count;
    }

    private String since(int count) {
        return "from build " + builds.get(builds.size() - count).number() + " to this one";
    }

    private double level() {
        return history[history.length - 1];
    }

    private Optional<Found> doubt(boolean confirmed) {
        double rise = level() - Math.min(approvedLevel, Numbers.median(runs));

        if (cries.size() >= CRIES + (confirmed ? 1 : 0) && rise <= Earlier.LIKE_A_CRY * Collections.max(cries)) {
            return Optional.of(new Found(
                    cries.size(),
                    "this series is flaky: it read about as bad " + cries.size()
                            + " times lately, and came back each time."));
        }
        if (!confirmed && rise > NOISY && Earlier.isLike(rise, StatUtils.max(runs) - Numbers.median(runs))) {
            return Optional.of(new Found(builds.size(), "one of the threshold's own runs is about as bad."));
        }
        double excused = Math.max(FEW_DEVIATIONS * noise, Math.min(LARGE, DEVIATIONS * noise));
        return Optional.of(new Found(
                        builds.size(),
                        "this series differs by " + series.metric().changeUnit().spell(noise)
                                + " from build to build, so one build does not show it."))
                .filter(any -> !confirmed && noise > NOISY && level() - approvedLevel < excused);
    }

    /** A failure with what was found, and without the advice that it had alone. */
    private static Judgement changed(Judgement alone, Found found, String lead) {
        Judgement.Comparison seen = alone.comparison().orElseThrow();
        Map<String, Double> evidence = new LinkedHashMap<>(seen.evidence());
        evidence.put(Earlier.EVIDENCE, (double) found.builds());
        return new Judgement(
                Verdict.FAIL,
                alone.details() + " " + lead + found.words(),
                Optional.of(new Judgement.Comparison(seen.change(), seen.margin(), false, seen.runsUsed(), evidence)));
    }
}
