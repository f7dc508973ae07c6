package io.jenkins.plugins.devicebenchmark.core.options;

/** What the benchmarks that run a workload share. */
public final class WorkloadOptions {
    static final Value<Integer> WEIGHT = Value.whole("PERCENT", 1, 10_000);

    public static final Option<String> NAME = new Option<>(
            "name",
            Value.matching("NAME", "(?=.*\\S)[^\\p{Cc}*?]{1,100}", "one line of 1 to 100 characters without * or ?")
                    .map(String::strip),
            "Series name",
            "Names the series. Give one to keep the threshold and the trend when a command changes.");

    public static final Option<Integer> WORK = new Option<>(
                    "work",
                    WEIGHT,
                    "Work, in percent",
                    "Makes a built-in workload heavier or lighter under the same series, to see a slowdown fail.")
            .byDefault(100);

    private WorkloadOptions() {}

    static Constraint workOnlyFor(Option<String> builtIn) {
        return Constraint.refuse(
                given -> !given.has(builtIn) && !given.get(WORK).equals(WORK.standard()),
                "%s applies only to what is built in. Change your own workload instead.",
                WORK,
                builtIn);
    }
}
