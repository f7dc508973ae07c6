package io.jenkins.plugins.devicebenchmark.runner.lab.watch;

import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a device's processors have done since it booted, read in one round trip. Times are in ticks, which are
 * hundredths of a second.
 *
 * @param busy by each processor that our programs may use
 * @param launcher the process that starts our programs and waits for them: the runner itself, or adbd
 */
record Activity(double uptime, Map<Integer, Long> busy, Optional<Quota> quota, Processes processes, int launcher) {
    private static final String SCRIPT = """
            proc=$DEVBENCH_SYSROOT/proc; group=$DEVBENCH_SYSROOT/sys/fs/cgroup
            [ -r "$proc/stat" ] || exit
            echo '## launcher'; echo $PPID
            echo '## system'
            grep -hs -e '^cpu[0-9]' -e '^Cpus_allowed_list:' -e '^usage_usec ' "$proc/stat" "$proc/self/status" "$group/cpu.stat"
            show() { [ -r "$2" ] && read -r line <"$2" && echo "## $1" && echo "$line"; }
            show uptime "$proc/uptime"
            show max "$group/cpu.max"
            show quota "$group/cpu/cpu.cfs_quota_us"
            show period "$group/cpu/cpu.cfs_period_us"
            show usage "$group/cpuacct/cpuacct.usage"
            echo '## processes'; cat "$proc"/[0-9]*/stat 2>/dev/null
            """;

    private static final Pattern PROCESSOR = Pattern.compile("cpu(\\d{1,4})((?: \\d{1,15}){8}).*");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,4})(?:-(\\d{1,4}))?");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,20}(\\.\\d+)?");
    private static final double TICKS_PER_SECOND = 100;

    /**
     * The limit of the container that we run in.
     *
     * @param used by everything in the container
     */
    record Quota(double processors, double used) {}

    /** Empty where the system does not tell. */
    static Optional<Activity> read(Device device) throws LabFault, InterruptedException {
        return of(Shell.run(device, SCRIPT));
    }

    static Optional<Activity> of(Shell.Answer answer) {
        return number(answer.first("uptime"), 0)
                .flatMap(seconds -> number(answer.first("launcher"), 0)
                        .map(launcher -> new Activity(
                                seconds * TICKS_PER_SECOND,
                                busy(answer),
                                quota(answer),
                                new Processes(answer.section("processes")),
                                launcher.intValue())));
    }

    private static Map<Integer, Long> busy(Shell.Answer answer) {
        Map<Integer, Long> busy = new HashMap<>();
        answer.section("system").stream()
                .map(PROCESSOR::matcher)
                .filter(Matcher::matches)
                .forEach(line -> busy.put(Integer.valueOf(line.group(1)), busyTicks(line.group(2))));
        BitSet allowed = new BitSet();
        RANGE.matcher(systemLine(answer, "Cpus_allowed_list:").orElse(""))
                .results()
                .forEach(range -> IntStream.rangeClosed(
                                Integer.parseInt(range.group(1)),
                                Integer.parseInt(range.group(range.group(2) == null ? 1 : 2)))
                        .forEach(allowed::set));
        // A container may be shown only its own processors, under other numbers.
        if (!allowed.isEmpty() && busy.size() != allowed.cardinality()) {
            busy.keySet().removeIf(processor -> !allowed.get(processor));
        }
        return busy;
    }

    /** User, nice and system time, and what a hypervisor gave to other machines. Interrupts are taken as the driver's. */
    private static long busyTicks(String columns) {
        String[] ticks = columns.strip().split(" ");
        return IntStream.of(0, 1, 2, 7)
                .mapToLong(column -> Long.parseLong(ticks[column]))
                .sum();
    }

    /** By either version of control groups. Without a limit the first number is "max" or -1. */
    private static Optional<Quota> quota(Shell.Answer answer) {
        Optional<Double> period = number(answer.first("max"), 1).or(() -> number(answer.first("period"), 0));
        Optional<Double> seconds = number(systemLine(answer, "usage_usec "), 1)
                .map(micros -> micros / 1e6)
                .or(() -> number(answer.first("usage"), 0).map(nanos -> nanos / 1e9));
        return number(answer.first("max").or(() -> answer.first("quota")), 0)
                .flatMap(limit -> period.map(length -> limit / length))
                .flatMap(processors -> seconds.map(used -> new Quota(processors, used * TICKS_PER_SECOND)));
    }

    private static Optional<String> systemLine(Shell.Answer answer, String start) {
        return answer.section("system").stream()
                .filter(line -> line.startsWith(start))
                .findFirst();
    }

    private static Optional<Double> number(Optional<String> line, int position) {
        return line.map(text -> text.split(" "))
                .filter(words -> position < words.length
                        && NUMBER.matcher(words[position]).matches())
                .map(words -> Double.valueOf(words[position]));
    }
}
