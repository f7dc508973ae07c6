package io.jenkins.plugins.devicebenchmark.core.deqp;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns a performance case into a series. dEQP gives each a figure as its result, and passes it however slow it is. */
public final class PerformanceCase {
    /** The fact of a run that holds the figure which dEQP gave as the result. */
    public static final String RESULT = "deqp.result";

    private static final Pattern MEASUREMENT = Pattern.compile("Measurement\\d+(Compilation)?Time");
    private static final String FIRST_IS_NO_HIT = "exclude the first iteration";
    private static final Set<String> TIMES = Set.of("s", "ms", "us", "ns");

    /** The groups whose logs do not say what their figure is. */
    private static final List<Map.Entry<String, Metric>> GROUPS = List.of(
            Map.entry(".optimization.", Metric.summary("ratio", Direction.HIGHER)),
            Map.entry(".state_change_only.", Metric.summary("us", Direction.LOWER)),
            Map.entry("state_change_draw.", Metric.summary("ratio", Direction.LOWER)),
            // Batched over unbatched time: it falls as single calls become dearer.
            Map.entry(".draw_call_batching.", Metric.summary("ratio", Direction.HIGHER)));

    private PerformanceCase() {}

    /**
     * A series with one run, named as the case is. A compiler case has a sample for each iteration; any other has its
     * figure alone. Empty unless it is a performance case that passed, with a figure whose unit can be told.
     */
    public static Optional<Series> series(LoggedCase logged, String profile) {
        if (logged.status() != Status.PASS || !logged.isPerformance()) {
            return Optional.empty();
        }
        SeriesKey key = SeriesKey.of(profile, logged.name());
        Map<String, String> facts = Map.of(RESULT, logged.details());
        OptionalDouble result = LoggedCase.decimal(logged.details());
        List<LoggedCase.Figure> figures = logged.figures();
        List<LoggedCase.Figure> iterations = figures.stream()
                .filter(figure -> MEASUREMENT.matcher(figure.name()).matches())
                .skip(logged.xml().contains(FIRST_IS_NO_HIT) ? 1 : 0)
                .toList();
        if (!iterations.isEmpty()) {
            Run run = Run.of(
                    iterations.stream().mapToDouble(LoggedCase.Figure::value).toArray());
            run = result.isPresent() ? run.withFigure(result.getAsDouble()) : run;
            return Optional.of(
                    Series.of(key, Metric.samples(iterations.get(0).unit(), Direction.LOWER), run.withFacts(facts)));
        }
        if (result.isEmpty()) {
            return Optional.empty();
        }
        return GROUPS.stream()
                .filter(group -> logged.name().contains(group.getKey()))
                .findFirst()
                .map(group -> Series.of(key, group.getValue(), Run.of(result.getAsDouble())))
                .or(() -> byValue(key, figures, logged.details()))
                .map(series -> series.withRuns(List.of(series.runs().get(0).withFacts(facts))));
    }

    /** The result is one of the case's rates or times, rounded. That number has the unit, and all the digits. */
    private static Optional<Series> byValue(SeriesKey key, List<LoggedCase.Figure> figures, String printed) {
        BigDecimal result = new BigDecimal(printed);
        double rounding = result.ulp().doubleValue() * 0.51 + Math.abs(result.doubleValue()) * 1e-6;
        // The other shader rate may round to the same figure.
        String preferred = key.name().contains("vertex") ? "Vertex" : "Fragment";
        return figures.stream()
                .filter(figure -> "Performance".equals(figure.tag()) || "Time".equals(figure.tag()))
                .filter(figure -> !"FramesPerSecond".equals(figure.name()) && !"TestDuration".equals(figure.name()))
                .filter(figure -> Math.abs(figure.value() - result.doubleValue()) <= rounding)
                .min(Comparator.comparing((LoggedCase.Figure figure) -> TIMES.contains(figure.unit()))
                        .thenComparing(figure -> !figure.name().startsWith(preferred)))
                .map(figure -> Series.of(
                        key,
                        Metric.summary(
                                figure.unit().replace(" ", ""),
                                TIMES.contains(figure.unit()) ? Direction.LOWER : Direction.HIGHER),
                        Run.of(figure.value())));
    }
}
