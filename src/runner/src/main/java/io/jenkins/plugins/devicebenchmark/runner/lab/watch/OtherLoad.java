package io.jenkins.plugins.devicebenchmark.runner.lab.watch;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What other programs took of a device during a launch.
 *
 * <p>Other programs cost little while they fit well into the processors that the workload leaves spare, and their whole share once none
 * is left. In a container with a CPU limit the cost is also estimated against that limit, and the higher one counts.
 *
 * @param percent of the processors that the launch could use
 * @param cost the percentage of its speed that the workload is likely to have lost to them
 * @param programs the busiest of them, as far as they can be seen
 */
record OtherLoad(double percent, double cost, List<String> programs) {
    /** A smaller cost is left to the verdict, which holds it against the change. */
    private static final double DISTURBING_COST = 15;

    /** The counters are rounded, and are not read in one instant. */
    private static final double UNCERTAIN_TICKS = 5;

    /** Empty if the counters stand still, as in some sandboxes, or our own processes cannot be seen. */
    static Optional<OtherLoad> between(Activity before, Activity after, Predicate<Processes.Entry> service) {
        double elapsed = after.uptime() - before.uptime();
        LongSummaryStatistics busy = after.busy().keySet().stream()
                .filter(before.busy()::containsKey)
                .mapToLong(
                        processor -> after.busy().get(processor) - before.busy().get(processor))
                .summaryStatistics();
        boolean launcherSeen = after.processes()
                .find(after.launcher())
                .flatMap(before.processes()::same)
                .isPresent();
        if (elapsed <= 0 || busy.getSum() <= 0 || !launcherSeen) {
            return Optional.empty();
        }
        Ownership ownership = new Ownership(before.processes(), after.processes(), after.launcher(), service);
        OtherLoad onDevice = of(busy.getCount(), busy.getSum(), elapsed, ownership);
        // A container can run out of its quota on a machine that has processors to spare.
        return Optional.of(after.quota()
                .flatMap(now ->
                        before.quota().map(then -> of(now.processors(), now.used() - then.used(), elapsed, ownership)))
                .filter(inContainer -> inContainer.cost > onDevice.cost)
                .orElse(onDevice));
    }

    private static OtherLoad of(double processors, double busyTicks, double elapsedTicks, Ownership ownership) {
        double ownTicks = ownership.ownTicks();
        double otherTicks = Math.max(0, busyTicks - ownTicks - UNCERTAIN_TICKS);
        double other = Math.min(processors, otherTicks / elapsedTicks);
        return new OtherLoad(
                100 * other / processors,
                100 * cost(processors, ownTicks / elapsedTicks, other),
                ownership.others(Math.max(UNCERTAIN_TICKS, otherTicks / 10)));
    }

    /**
     * Other programs hold a workload up only while they want more processors than it leaves spare, and then take their
     * share. The more are spare, the less likely it is that all of them are wanted at once. All three are in processors.
     */
    static double cost(double processors, double own, double other) {
        if (other <= 0) {
            return 0;
        }
        double spare = Math.max(other, processors - own);
        double crowded = Math.pow(other / spare, spare + Math.min(1, spare));
        return crowded * other / (own + other);
    }

    boolean disturbs() {
        return cost >= DISTURBING_COST;
    }
}
