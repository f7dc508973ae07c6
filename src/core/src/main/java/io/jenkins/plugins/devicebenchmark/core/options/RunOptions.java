package io.jenkins.plugins.devicebenchmark.core.options;

/** What every benchmark takes: how often it is launched. */
public final class RunOptions {
    public static final Option<Integer> RUNS = new Option<>(
                    "runs",
                    Value.whole("N", 1, 100),
                    "Runs",
                    "How many times to measure every series, each in a new process. Five runs make a good threshold.")
            .byDefault(1);

    public static final Option<Integer> RERUN_BUDGET = new Option<>(
                    "rerunBudget",
                    Value.whole("SECONDS", 0),
                    "Time for reruns, in seconds",
                    "The most time to spend on reruns.")
            .byDefault(1800);

    public static final Option<Boolean> STOP_ON_LAB_FAULT =
            new Option<>("stopOnLabFault", Value.SWITCH, "Stop on a lab fault");

    public static final OptionSet ALL = OptionSet.of(RUNS, RERUN_BUDGET, STOP_ON_LAB_FAULT);

    private RunOptions() {}
}
