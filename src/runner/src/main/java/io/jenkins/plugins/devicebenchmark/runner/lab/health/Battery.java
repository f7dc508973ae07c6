package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** The battery's charge and temperature. A device without one has neither, and is not empty. */
public record Battery(OptionalInt percent, OptionalDouble celsius) {
    static final Battery NONE = new Battery(OptionalInt.empty(), OptionalDouble.empty());

    /** Reads {@code dumpsys battery}. Keys must match whole: vendors add {@code pad level} and the like. */
    static Battery ofAndroid(List<String> dump) {
        Map<String, String> values = new HashMap<>();
        dump.stream()
                .map(line -> line.split(":", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> values.putIfAbsent(pair[0].strip(), pair[1].strip()));
        if (!"true".equals(values.get("present"))) {
            return NONE;
        }
        int level = number(values.get("level"));
        int scale = number(values.get("scale"));
        // After 'dumpsys battery unplug' or 'set' the temperature stands still, however hot the phone gets.
        boolean frozen = dump.stream().anyMatch(line -> line.contains("UPDATES STOPPED"));
        int tenths = frozen ? -1 : number(values.get("temperature"));
        return new Battery(
                level >= 0 && scale > 0 ? OptionalInt.of(level * 100 / scale) : OptionalInt.empty(),
                tenths > 0 ? OptionalDouble.of(tenths / 10.0) : OptionalDouble.empty());
    }

    static Battery ofLinux(SystemFiles files) {
        return new Battery(
                files.foldersWith("capacity").stream()
                        .flatMapToLong(folder -> files.number(folder, "capacity").stream())
                        .mapToInt(percent -> (int) percent)
                        .max(),
                OptionalDouble.empty());
    }

    private static int number(String text) {
        return text != null && text.matches("\\d{1,6}") ? Integer.parseInt(text) : -1;
    }
}
