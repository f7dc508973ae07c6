package io.jenkins.plugins.devicebenchmark.runner.compiler;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.Glob;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Benchmark;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.Templates;
import io.jenkins.plugins.devicebenchmark.runner.compiler.shader.ShaderPair;
import io.jenkins.plugins.devicebenchmark.runner.device.Command;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.gl.Upload;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How long the GL driver takes to compile shaders. */
public final class CompilerBenchmark implements Benchmark {
    private static final int MOST_ITERATIONS = 10_000;
    private static final Duration LONGEST_LAUNCH = Duration.ofDays(1);
    private static final Duration SHORTEST_TIMEOUT = Duration.ofMillis(100);
    private static final Duration GRACE = Duration.ofSeconds(60);
    private static final Duration TYPICAL_TURN = Duration.ofMillis(100);
    private static final int TYPICAL_TURNS = 12;

    /** As many as take turns at a time in devbench-gl. */
    private static final int CASES_PER_LAUNCH = 16;

    private final CaseSelection selection;
    private final Map<String, Case> bySeriesName = new HashMap<>();
    private final OptionalInt iterations;
    private final Duration caseTimeout;

    /**
     * @param iterations a fixed number of samples; otherwise a case stops when its mean is tight
     * @param caseTimeout how long the driver may take over one turn of a case before it counts as hung
     */
    public CompilerBenchmark(CaseSelection selection, OptionalInt iterations, Duration caseTimeout) {
        if (iterations.orElse(1) < 1 || iterations.orElse(1) > MOST_ITERATIONS) {
            throw new InputException(
                    "--iterations must be from 1 to " + MOST_ITERATIONS + ", not " + iterations.orElse(1) + ".");
        }
        if (caseTimeout.compareTo(SHORTEST_TIMEOUT) < 0 || caseTimeout.compareTo(LONGEST_LAUNCH) > 0) {
            throw new InputException("--case-timeout must be from 0.1 to " + LONGEST_LAUNCH.toSeconds() + " seconds.");
        }
        this.selection = selection;
        this.iterations = iterations;
        this.caseTimeout = caseTimeout;
        selection.cases().forEach(each -> bySeriesName.put(each.seriesName(), each));
    }

    @Override
    public List<Series> plan(String profile) {
        return selection.cases().stream()
                .map(each -> Series.of(new SeriesKey(profile, each.seriesName(), parameters()), Metric.COMPILER)
                        .withFacts(Map.of("shaders.digest", digest(each.shaders()))))
                .toList();
    }

    /** A shader of the user's that has a threshold and has gone from the folder is missed, not overlooked. */
    @Override
    public List<Selection> asked(String profile) {
        Stream<Selection> globs = selection.userGlobs().stream()
                .map(glob -> new Selection(profile, new Glob(Case.SERIES_PREFIX + glob), parameters()));
        return Stream.concat(Benchmark.super.asked(profile).stream(), globs).toList();
    }

    @Override
    public List<List<Series>> batches(List<Series> planned) {
        return IntStream.iterate(0, start -> start < planned.size(), start -> start + CASES_PER_LAUNCH)
                .mapToObj(start -> planned.subList(start, Math.min(start + CASES_PER_LAUNCH, planned.size())))
                .toList();
    }

    @Override
    public Duration estimate(List<Series> batch) {
        return TYPICAL_TURN.multipliedBy((long) batch.size() * iterations.orElse(TYPICAL_TURNS));
    }

    @Override
    public List<Series> launch(Bench bench, List<Series> batch, Progress progress)
            throws LabFault, InterruptedException {
        Device device = bench.device();
        String folder = device.workDirectory() + "/compiler";
        // An aborted launch leaves its shader caches here.
        remove(device, folder);
        Upload.data(device, planFile(batch), folder + "/plan");
        List<String> arguments =
                new ArrayList<>(List.of("compiler", "--plan", folder + "/plan", "--cache-folder", folder));
        arguments.add("--case-timeout=" + caseTimeout.toMillis() / 1000.0);
        iterations.ifPresent(count -> arguments.add("--iterations=" + count));
        CaseRecords records = new CaseRecords(progress);
        Optional<String> failure =
                bench.gl().run(new Command(arguments, Map.of(), caseTimeout.plus(GRACE), LONGEST_LAUNCH), records);
        remove(device, folder);
        return batch.stream().map(series -> records.complete(series, failure)).toList();
    }

    private Map<String, String> parameters() {
        return iterations.isPresent() ? Map.of("iterations", String.valueOf(iterations.getAsInt())) : Map.of();
    }

    /** The format is in native-gl/src/compiler/plan.h. */
    private byte[] planFile(List<Series> batch) {
        List<String> fields = new ArrayList<>(List.of("devbench-plan"));
        for (Series series : batch) {
            Case each = bySeriesName.get(series.key().name());
            Templates templates = each.templates();
            fields.addAll(List.of(each.name(), each.group().planKind(), templates.vertex(), templates.fragment()));
        }
        fields.add("end\0");
        return String.join("\0", fields).getBytes(StandardCharsets.UTF_8);
    }

    private static String digest(ShaderPair shaders) {
        return Digest.of(shaders.vertex() + "\0" + shaders.fragment()).substring(0, 12);
    }

    private static void remove(Device device, String folder) throws LabFault, InterruptedException {
        device.run(Command.of(GRACE, "rm", "-rf", folder), line -> {});
    }
}
