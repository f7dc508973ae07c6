package io.jenkins.plugins.devicebenchmark.runner.lab;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether the device holds itself back because of heat, and how warm it is. */
public record Thermal(State state, OptionalDouble celsius) {
    private static final Pattern STATUS = Pattern.compile("Thermal Status: (\\d)");
    private static final Pattern SENSOR =
            Pattern.compile("Temperature\\{mValue=(-?\\d+(?:\\.\\d+)?), mType=(-?\\d+), mName=([^,]*),.*");
    private static final Pattern LIMITS_SPEED = Pattern.compile("(?i).*(cpufreq|devfreq|processor|powerclamp).*");
    private static final String SKIN_TYPE = "3";

    /** Any of Android's statuses above "none" is throttled. */
    public enum State {
        COOL,
        THROTTLED,
        UNKNOWN
    }

    /** Reads {@code dumpsys thermalservice}. Without a working HAL, or when overridden, its status of 0 means nothing. */
    static Thermal ofAndroid(List<String> dump, Battery battery) {
        List<String> lines = dump.stream().map(String::strip).toList();
        State state = lines.stream()
                .map(STATUS::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(status -> "0".equals(status.group(1)) ? State.COOL : State.THROTTLED)
                .orElse(State.UNKNOWN);
        if (state == State.COOL && (!lines.contains("HAL Ready: true") || lines.contains("IsStatusOverride: true"))) {
            state = State.UNKNOWN;
        }
        // The cached temperatures before this heading can be 15 degrees off. Some vendors number the types wrongly, so
        // the name counts for more.
        OptionalDouble skin = lines.stream()
                .dropWhile(line -> !line.startsWith("Current temperatures"))
                .map(SENSOR::matcher)
                .filter(Matcher::matches)
                .filter(sensor -> skinLikeness(sensor) > 0 && isPlausible(Double.parseDouble(sensor.group(1))))
                .sorted(Comparator.comparingInt(Thermal::skinLikeness).reversed())
                .mapToDouble(sensor -> Double.parseDouble(sensor.group(1)))
                .findFirst();
        return new Thermal(state, skin.isPresent() ? skin : battery.celsius());
    }

    /** From the kernel's cooling devices that limit speed, and its hottest zone. A virtual machine has neither. */
    static Thermal ofLinux(SystemFiles files) {
        OptionalLong cooling = files.foldersWith("cur_state").stream()
                .filter(folder ->
                        LIMITS_SPEED.matcher(files.text(folder, "type")).matches())
                .flatMapToLong(folder -> files.number(folder, "cur_state").stream())
                .max();
        OptionalDouble hottest = files.foldersWith("temp").stream()
                .flatMapToLong(folder -> files.number(folder, "temp").stream())
                .mapToDouble(thousandths -> thousandths / 1000.0)
                .filter(Thermal::isPlausible)
                .max();
        if (cooling.orElse(0) > 0) {
            return new Thermal(State.THROTTLED, hottest);
        }
        return new Thermal(cooling.isPresent() && hottest.isPresent() ? State.COOL : State.UNKNOWN, hottest);
    }

    /** The temperature to a tenth of a degree, without a unit. */
    public Optional<String> degrees() {
        return celsius.stream()
                .mapToObj(value -> String.format(Locale.ROOT, "%.1f", value))
                .findFirst();
    }

    public String word() {
        return state.name().toLowerCase(Locale.ROOT);
    }

    private static int skinLikeness(Matcher sensor) {
        return (sensor.group(3).toLowerCase(Locale.ROOT).contains("skin") ? 2 : 0)
                + (SKIN_TYPE.equals(sensor.group(2)) ? 1 : 0);
    }

    private static boolean isPlausible(double celsius) {
        return celsius > 0 && celsius < 150;
    }
}
