package io.jenkins.plugins.devicebenchmark.runner.workload;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.model.Drawing;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What {@code devbench-gl} finds out about a launch once its timed region is over: the picture that a built-in workload
 * draws, or the GL libraries that a user's command has loaded. One library can hold several renderers, as Mesa's
 * swrast_dri.so does, and which of them the command chose cannot be seen.
 */
public final class Inspection {
    private static final String LOADED = "gl.loaded";
    private static final String SOURCE = "gl.factsFrom";
    private static final String PREFLIGHT = "the preflight, whose renderer the workload need not have used";

    /** The facts of a series that an app makes. */
    public static final Map<String, String> OF_APP =
            Map.of(LOADED, "not known: an app's libraries cannot be seen, and any other GL facts are the preflight's");

    private final Workload workload;
    private final boolean wanted;
    private final Set<String> libraries = new TreeSet<>();
    private Optional<Drawing> drawing = Optional.empty();
    private Optional<Loaded> loaded = Optional.empty();

    /**
     * @param given whether the GL library that was named, or a copy, is among the libraries
     * @param complete whether every process that the command ever had was seen
     */
    private record Loaded(boolean given, boolean complete) {}

    /** @param wanted false for half of a pair, whose side has been inspected at full length */
    public Inspection(Workload workload, boolean wanted) {
        this.workload = workload;
        this.wanted = wanted;
    }

    public List<String> arguments() {
        return wanted ? List.of("--inspect") : List.of();
    }

    /** Takes any record of the launch. */
    public void read(JsonNode record) {
        String type = record.get("type").text();
        if ("picture".equals(type)) {
            drawing = Optional.of(record.build(() -> Drawing.of(
                    HexFormat.of().parseHex(record.get("rgba").text()),
                    record.find("ruledOut").map(JsonNode::text))));
        } else if ("library".equals(type)) {
            libraries.add(record.get("file").text());
        } else if ("loaded".equals(type)) {
            loaded = Optional.of(new Loaded(
                    record.get("given").bool(), record.get("complete").bool()));
        }
    }

    /**
     * The series with this run and what was found, or with a problem if something else was measured than was asked for.
     *
     * @param preflight the facts of the bench's GL
     */
    public Series add(Series series, Run run, Map<String, String> preflight, Progress progress) {
        String named = preflight.get("gl.library");
        if (named != null
                && wanted
                && !workload.isBuiltIn()
                && loaded.filter(this::settles).isEmpty()) {
            progress.say("It is not known whether " + series.key().label() + " has loaded " + named
                    + ": only the preflight was seen to, and the workload's processes could not all be seen.");
        }
        if (loaded.isEmpty()) {
            return series.plusRuns(List.of(drawing.map(run::withDrawing).orElse(run)));
        }
        Map<String, String> facts = new LinkedHashMap<>(Map.of(LOADED, describe(loaded.get())));
        if (workload.control()) {
            // Loading another library may be just what makes it the control, whose only record is its runs.
            return series.plusRuns(List.of(run.withFacts(facts)));
        }
        if (!preflight.isEmpty()) {
            facts.put(SOURCE, PREFLIGHT);
        }
        return (named != null && !loaded.get().given() && settles(loaded.get())
                        ? series.withProblem(Problem.error("the command did not load the GL library " + named
                                + ", so something else was measured. It loaded " + facts.get(LOADED)
                                + ". Make it load that file or a copy, as with LD_LIBRARY_PATH or LD_PRELOAD, or measure"
                                + " it without naming a GL library."))
                        : series.plusRuns(List.of(run)))
                .withFacts(facts);
    }

    /** Processes that were missed leave it open, unless one that was seen shows which GL the command uses. */
    private boolean settles(Loaded seen) {
        return seen.complete() || !libraries.isEmpty();
    }

    private String describe(Loaded seen) {
        if (!settles(seen)) {
            return "not known: no GL library was seen, but some of the command's processes had ended or were hidden";
        }
        return libraries.isEmpty() ? "no GL library" : String.join(", ", libraries);
    }
}
