package io.jenkins.plugins.devicebenchmark.runner.compiler;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Collects the records of one launch of {@code devbench-gl compiler}. */
final class CaseRecords implements Consumer<JsonNode> {
    private static final double NANOS_PER_MILLI = 1e6;
    private static final List<Map.Entry<String, String>> PHASES = List.of(
            Map.entry("vertexCompileNs", "vertex-compile"),
            Map.entry("tessControlCompileNs", "tess-control-compile"),
            Map.entry("tessEvaluationCompileNs", "tess-evaluation-compile"),
            Map.entry("geometryCompileNs", "geometry-compile"),
            Map.entry("fragmentCompileNs", "fragment-compile"),
            Map.entry("computeCompileNs", "compute-compile"),
            Map.entry("linkNs", "link"),
            Map.entry("specializationNs", "specialization"));

    private final Progress progress;
    private final Map<String, Run> runs = new ConcurrentHashMap<>();
    private final Map<String, String> errors = new ConcurrentHashMap<>();

    CaseRecords(Progress progress) {
        this.progress = progress;
    }

    @Override
    public void accept(JsonNode record) {
        String type = record.get("type").text();
        if ("progress".equals(type)) {
            progress.advance(record.get("done").number() / record.get("total").number());
        } else if ("case".equals(type)) {
            String series = Case.SERIES_PREFIX + record.get("name").text();
            record.find("startFailure")
                    .ifPresent(why -> progress.say(series + " was measured only at the second attempt."
                            + " When it started beside other cases, " + why.text() + "."));
            record.find("error")
                    .ifPresentOrElse(
                            error -> errors.put(series, error.text().strip()), () -> runs.put(series, run(record)));
        }
    }

    boolean has(Series planned) {
        return runs.containsKey(planned.key().name())
                || errors.containsKey(planned.key().name());
    }

    /**
     * Gives a planned series its run or its problem. A case's record is written whole when it has ended, so it counts
     * even if the launch failed later.
     */
    Series complete(Series planned, Optional<String> launchFailure) {
        String name = planned.key().name();
        if (runs.containsKey(name)) {
            return planned.withRuns(List.of(runs.get(name)));
        }
        return planned.withProblem(
                errors.containsKey(name)
                        ? Problem.error(errors.get(name))
                        : Problem.missing(launchFailure.orElse("devbench-gl did not report this case.")));
    }

    private static Run run(JsonNode record) {
        double[] totals = new double
                [PHASES.stream()
                        .flatMap(phase -> record.find(phase.getKey()).stream())
                        .findFirst()
                        .orElseThrow(() -> record.invalid("must have the times of a phase"))
                        .numbers()
                        .length];
        Map<String, Samples> phases = new LinkedHashMap<>();
        for (Map.Entry<String, String> phase : PHASES) {
            record.find(phase.getKey()).ifPresent(node -> {
                double[] nanos = node.numbers();
                if (nanos.length == 0 || nanos.length != totals.length) {
                    throw node.invalid("must have one time for each sample");
                }
                Arrays.setAll(totals, index -> totals[index] + nanos[index]);
                phases.put(phase.getValue(), millis(nanos));
            });
        }
        String disturbed = record.find("disturbedNs").stream()
                .flatMapToDouble(node -> millis(node.numbers()).stream())
                .mapToObj(value -> String.format(Locale.ROOT, "%.2f", value))
                .collect(Collectors.joining(" "));
        return new Run(millis(totals), phases, disturbed.isEmpty() ? Map.of() : Map.of("disturbed.ms", disturbed));
    }

    private static Samples millis(double[] nanos) {
        return Samples.of(
                Arrays.stream(nanos).map(value -> value / NANOS_PER_MILLI).toArray());
    }
}
