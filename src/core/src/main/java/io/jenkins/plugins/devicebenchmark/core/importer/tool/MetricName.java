package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Units;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the name of a metric says of it, as {@code timeToInitialDisplayMs} or {@code bytes_per_second} do.
 *
 * @param unit empty text if the name has none
 * @param better empty if the name does not tell
 */
record MetricName(String unit, Optional<Direction> better) {
    private static final Pattern BOUNDARY = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+");
    private static final Set<String> SECONDS = Set.of("s", "sec", "second", "seconds");
    private static final Map<String, String> UNITS = Map.ofEntries(
            Map.entry("ns", "ns"),
            Map.entry("nanos", "ns"),
            Map.entry("us", "us"),
            Map.entry("micros", "us"),
            Map.entry("ms", "ms"),
            Map.entry("millis", "ms"),
            Map.entry("sec", "s"),
            Map.entry("seconds", "s"),
            Map.entry("bytes", "B"),
            Map.entry("kb", "KB"),
            Map.entry("mb", "MB"),
            Map.entry("fps", "fps"),
            Map.entry("mah", "mAh"),
            Map.entry("uw", "uW"),
            Map.entry("uws", "uWs"),
            Map.entry("percent", "%"),
            Map.entry("count", "count"));

    /** Frames that were drawn, of which a slow app has fewer. */
    private static final Set<String> FRAMES_DRAWN = Set.of("frameCount", "totalFrameCount", "gfxFrameTotalCount");
    /** Conditions of the measurement, which androidx reports among its results. */
    private static final Set<String> CONDITIONS = Set.of("batteryStartMah", "batteryEndMah", "audioTotalMs");

    static MetricName of(String name) {
        List<String> words = Stream.of(BOUNDARY.split(name))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        int count = words.size();
        String last = count == 0 ? "" : words.get(count - 1);
        String unit = count > 2 && "per".equals(words.get(count - 2)) && SECONDS.contains(last)
                ? UNITS.getOrDefault(words.get(count - 3), words.get(count - 3)) + "/s"
                : UNITS.getOrDefault(last, "");
        return new MetricName(unit, Units.direction(unit));
    }

    /** Nearly all that androidx measures is a cost: times, memory, energy, allocations, jank and CPU events. */
    static MetricName ofAndroidx(String name) {
        MetricName plain = of(name);
        if (CONDITIONS.contains(name)) {
            return new MetricName(plain.unit, Optional.empty());
        }
        Direction better = FRAMES_DRAWN.contains(name) ? Direction.HIGHER : plain.better.orElse(Direction.LOWER);
        return new MetricName(plain.unit, Optional.of(better));
    }

    /** Without a direction it says lower, and {@link Findings#markUndirected} must tell the truth. */
    Metric metric(Kind kind) {
        return new Metric(kind, unit, better.orElse(Direction.LOWER), Optional.empty());
    }
}
