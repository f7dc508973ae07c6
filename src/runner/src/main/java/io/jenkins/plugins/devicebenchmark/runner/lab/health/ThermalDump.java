package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The output of {@code dumpsys thermalservice}. Since Android 11 its overall status is that of the skin sensors alone. */
final class ThermalDump {
    private static final Pattern STATUS = Pattern.compile("Thermal Status: \\d");
    private static final Pattern SENSOR =
            Pattern.compile("Temperature\\{mValue=([^,]*), mType=(-?\\d+), mName=([^,]*), mStatus=(\\d).*");
    private static final List<String> CPU_AND_GPU = List.of("0", "1");
    private static final String SKIN = "3";

    private final List<String> lines;

    private record Sensor(String value, String type, String name, boolean throttles) {
        double celsius() {
            return value.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(value) : Double.NaN;
        }

        /** Some vendors number the types wrongly, so the name counts for more. */
        int skinLikeness() {
            return (name.toLowerCase(Locale.ROOT).contains("skin") ? 2 : 0) + (SKIN.equals(type) ? 1 : 0);
        }
    }

    ThermalDump(List<String> dump) {
        lines = dump.stream().map(String::strip).toList();
    }

    boolean throttles() {
        return lines.stream().anyMatch(line -> STATUS.matcher(line).matches() && !line.endsWith("0"))
                || current().anyMatch(sensor -> sensor.throttles && CPU_AND_GPU.contains(sensor.type));
    }

    /** Whether a status of 0 means anything. Version 1.0 of the HAL reports no other. */
    boolean wouldTell() {
        return lines.containsAll(List.of("Thermal Status: 0", "HAL Ready: true"))
                && !lines.contains("IsStatusOverride: true")
                && lines.stream().noneMatch(line -> line.startsWith("ThermalHAL 1.0"))
                && sensors(lines.stream()).anyMatch(sensor -> SKIN.equals(sensor.type));
    }

    OptionalDouble skinCelsius() {
        return current()
                .filter(sensor -> sensor.skinLikeness() > 0 && Thermal.isPlausible(sensor.celsius()))
                .sorted(Comparator.comparingInt(Sensor::skinLikeness).reversed())
                .mapToDouble(Sensor::celsius)
                .findFirst();
    }

    /** The cached temperatures before this heading can be 15 degrees off. */
    private Stream<Sensor> current() {
        return sensors(lines.stream().dropWhile(line -> !line.startsWith("Current temperatures")));
    }

    private static Stream<Sensor> sensors(Stream<String> lines) {
        return lines.map(SENSOR::matcher)
                .filter(Matcher::matches)
                .map(line -> new Sensor(line.group(1), line.group(2), line.group(3), !"0".equals(line.group(4))));
    }
}
