package io.jenkins.plugins.devicebenchmark.runner.lab.watch;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tells the processor time of a launch from that of other programs. Most of our processes have ended by the second
 * look, but the kernel has then added their time to that of the launcher, which waited for them.
 *
 * @param launcher the id of the process that starts our programs
 * @param service whether a process works for the workload
 */
record Ownership(Processes before, Processes after, int launcher, Predicate<Processes.Entry> service) {
    private static final int MOST_NAMES = 3;

    /** Of the launch, the launcher and the services. */
    long ownTicks() {
        long gained = after.all().stream()
                .filter(this::isOwn)
                .mapToLong(now -> now.allTicks()
                        - before.same(now).map(Processes.Entry::allTicks).orElse(0L))
                .sum();
        // A process that has ended leaves its heir the time of its whole life, also that from before the launch.
        long earlier = before.all().stream()
                .filter(then -> after.same(then).isEmpty() && hasOwnHeir(then))
                .mapToLong(Processes.Entry::allTicks)
                .sum();
        return Math.max(0, gained - earlier);
    }

    /** The names of the other programs that each took at least so much, the busiest first. */
    List<String> others(double leastTicks) {
        Map<String, Long> byName = after.all().stream()
                .filter(now -> !isOwn(now))
                .collect(Collectors.groupingBy(
                        Processes.Entry::name,
                        Collectors.summingLong(now -> now.ticks()
                                - before.same(now).map(Processes.Entry::ticks).orElse(0L))));
        return byName.entrySet().stream()
                .filter(program -> program.getValue() >= leastTicks)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_NAMES)
                .map(program -> program.getKey().replaceAll("\\p{Cc}", "?"))
                .toList();
    }

    /** What the launcher had started earlier, such as somebody's {@code adb shell}, is not ours. */
    private boolean isOwn(Processes.Entry now) {
        return service.test(now)
                || after.lineage(now)
                        .filter(ancestor -> before.same(ancestor).isPresent())
                        .findFirst()
                        .filter(ancestor -> ancestor.id() == launcher)
                        .isPresent();
    }

    private boolean hasOwnHeir(Processes.Entry ended) {
        return before.lineage(ended)
                .flatMap(ancestor -> after.same(ancestor).stream())
                .findFirst()
                .filter(this::isOwn)
                .isPresent();
    }
}
