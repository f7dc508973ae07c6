package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * How far pairs are taken.
 *
 * @param budget the most time to spend on the pairs with one control; empty for the default
 * @param partOfBuild whether the results will be judged together with those of other runs, which are not known here
 */
public record PairSchedule(Optional<Duration> budget, boolean partOfBuild) {
    /** Unless it is given, the time for pairs is this many times that of one full-length run of each side. */
    private static final int BUDGET_IN_RUNS = 15;

    private static final Duration LEAST_BUDGET = Duration.ofMinutes(5);
    /** The more series share a build's budget of error, the more evidence a failure takes. */
    private static final int LARGE_BUILD = 1000;

    Duration budget(Duration runOfEachSide) {
        return budget.orElse(Collections.max(List.of(runOfEachSide.multipliedBy(BUDGET_IN_RUNS), LEAST_BUDGET)));
    }

    /** For how many series evidence is gathered. */
    int among(int seriesOfThisRun) {
        return partOfBuild ? Math.max(seriesOfThisRun, LARGE_BUILD) : seriesOfThisRun;
    }
}
