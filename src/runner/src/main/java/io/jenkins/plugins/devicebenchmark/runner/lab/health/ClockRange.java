package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The frequencies between which a cluster of CPUs or a GPU may run, in the unit of its files: kHz for cpufreq, Hz for
 * devfreq.
 *
 * @param steps the frequencies that it can run at, in ascending order; none if the driver does not list them
 */
public record ClockRange(String folder, boolean gpu, String governor, long min, long max, List<Long> steps) {
    public ClockRange {
        steps = List.copyOf(steps);
    }

    static List<ClockRange> allIn(SystemFiles files) {
        List<ClockRange> ranges = new ArrayList<>();
        for (boolean gpu : new boolean[] {false, true}) {
            String prefix = prefix(gpu);
            for (String folder : files.foldersWith(prefix + "max_freq")) {
                List<Long> steps = Stream.of(files.text(folder, prefix + "available_frequencies")
                                .split("\\s+"))
                        .filter(word -> word.matches("\\d{1,18}"))
                        .map(Long::valueOf)
                        .sorted()
                        .toList();
                ranges.add(new ClockRange(
                        folder,
                        gpu,
                        files.text(folder, prefix + "governor"),
                        files.number(folder, prefix + "min_freq").orElse(0),
                        files.number(folder, prefix + "max_freq").orElse(0),
                        steps));
            }
        }
        return ranges;
    }

    /** Such as {@code 2 x CPU schedutil 300-1800 MHz, GPU msm-adreno-tz 585 MHz}. */
    public static String describe(List<ClockRange> ranges) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        ranges.forEach(range -> counts.merge(range.describe(), 1, Integer::sum));
        return counts.isEmpty()
                ? "unknown"
                : counts.entrySet().stream()
                        .map(same -> (same.getValue() > 1 ? same.getValue() + " x " : "") + same.getKey())
                        .collect(Collectors.joining(", "));
    }

    /** The highest step within two thirds of the top speed: a phone can hold that without heating up. */
    public long sustainable() {
        if (steps.isEmpty()) {
            return Math.max(min, max * 2 / 3);
        }
        long limit = steps.get(steps.size() - 1) * 2 / 3;
        return steps.stream().filter(step -> step <= limit).reduce(steps.get(0), Math::max);
    }

    public String minFile() {
        return folder + "/" + prefix(gpu) + "min_freq";
    }

    public String maxFile() {
        return folder + "/" + prefix(gpu) + "max_freq";
    }

    private String describe() {
        long perMegahertz = gpu ? 1_000_000 : 1000;
        return (gpu ? "GPU " : "CPU ") + (governor.isEmpty() ? "" : governor + " ")
                + (min == max ? "" : min / perMegahertz + "-") + max / perMegahertz + " MHz";
    }

    private static String prefix(boolean gpu) {
        return gpu ? "" : "scaling_";
    }
}
