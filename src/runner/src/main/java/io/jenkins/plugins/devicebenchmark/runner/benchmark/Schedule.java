package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.time.Duration;

/**
 * How often a benchmark is launched.
 *
 * @param runs launches of every series
 * @param rerunBudget the most time to spend on confirming series that look worse
 */
public record Schedule(int runs, Duration rerunBudget) {
    private static final int MOST_RUNS = 100;

    public Schedule {
        if (runs < 1 || runs > MOST_RUNS) {
            throw new InputException("The number of runs must be from 1 to " + MOST_RUNS + ", not " + runs
                    + ". Five are enough for a threshold.");
        }
        if (rerunBudget.isNegative()) {
            throw new InputException("The time for reruns must not be negative. Give 0 for none.");
        }
    }
}
