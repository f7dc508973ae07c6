package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Whether the device holds itself back because of heat, and how warm it is. */
public record Thermal(State state, OptionalDouble celsius) {
    private static final Pattern LIMITS_SPEED = Pattern.compile("(?i).*(cpufreq|devfreq|processor|powerclamp).*");

    /** Unknown where the device would not tell of throttling. */
    public enum State {
        COOL,
        THROTTLED,
        UNKNOWN
    }

    static Thermal ofAndroid(List<String> dump, Battery battery) {
        ThermalDump service = new ThermalDump(dump);
        OptionalDouble skin = service.skinCelsius();
        State calm = service.wouldTell() ? State.COOL : State.UNKNOWN;
        return new Thermal(service.throttles() ? State.THROTTLED : calm, skin.isPresent() ? skin : battery.celsius());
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

    /** Such as {@code " at 41.5 C"}, to follow a word of a message; or nothing. */
    String atDegrees() {
        return degrees().map(degrees -> " at " + degrees + " C").orElse("");
    }

    public String word() {
        return state.name().toLowerCase(Locale.ROOT);
    }

    static boolean isPlausible(double celsius) {
        return celsius > 0 && celsius < 150;
    }
}
