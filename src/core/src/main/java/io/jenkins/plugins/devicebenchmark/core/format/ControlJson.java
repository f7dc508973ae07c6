package io.jenkins.plugins.devicebenchmark.core.format;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The members that a paired series adds. The candidate's launches are all in {@code runs} and the control's in {@code
 * controlRuns}: first those at full length, and then the halves, each with the number of its pair.
 */
public final class ControlJson {
    private static final String CONTROL = "control";
    private static final String CONTROL_RUNS = "controlRuns";
    private static final String PAIR = "pair";

    private ControlJson() {}

    /** @param series with its own full-length runs in it */
    static void add(JsonObject series, Control control) {
        JsonObject json = new JsonObject();
        json.addProperty("name", control.name());
        control.approved().ifPresent(digest -> json.addProperty("approved", digest));
        json.add("runSeconds", JsonText.number(control.runSeconds()));
        JsonArray controlRuns = JsonText.array(control.runs(), RunJson::write);
        int number = 0;
        for (Pair pair : control.pairs()) {
            JsonObject half = half(pair.candidate(), ++number);
            half.addProperty("controlFirst", pair.controlFirst());
            half.add("seconds", JsonText.number(pair.seconds()));
            series.getAsJsonArray("runs").add(half);
            controlRuns.add(half(pair.control(), number));
        }
        series.add(CONTROL, json);
        series.add(CONTROL_RUNS, controlRuns);
    }

    static List<Run> fullLength(JsonNode runs) {
        return runs.items(Limits.RUNS).stream()
                .filter(run -> run.find(PAIR).isEmpty())
                .map(RunJson::read)
                .toList();
    }

    static Optional<Control> read(JsonNode series) {
        List<JsonNode> candidate = halves(series.get("runs"));
        if (candidate.isEmpty() && series.find(CONTROL_RUNS).isEmpty()) {
            return Optional.empty();
        }
        JsonNode controlRuns = series.get(CONTROL_RUNS);
        List<JsonNode> control = halves(controlRuns);
        if (!numbers(candidate).equals(numbers(control))) {
            throw controlRuns.invalid("must have the same pairs as runs, in the same order");
        }
        JsonNode about = series.get(CONTROL);
        return Optional.of(new Control(
                about.get("name").text(),
                about.find("approved").map(JsonNode::text),
                fullLength(controlRuns),
                about.get("runSeconds").sample(),
                IntStream.range(0, control.size())
                        .mapToObj(index -> pair(candidate.get(index), control.get(index)))
                        .toList()));
    }

    public static JsonObject write(PairedChange change) {
        JsonObject json = new JsonObject();
        json.addProperty("pairs", change.pairs());
        json.add("change", JsonText.number(change.change()));
        change.interval().ifPresent(interval -> {
            json.add("low", JsonText.number(interval.low()));
            json.add("high", JsonText.number(interval.high()));
        });
        change.phase().ifPresent(phase -> json.addProperty("phase", phase));
        return json;
    }

    public static PairedChange readChange(JsonNode node) {
        return new PairedChange(
                node.get("pairs").integer(),
                node.get("change").number(),
                node.find("low")
                        .map(low -> new PairedChange.Interval(
                                low.number(), node.get("high").number())),
                node.find("phase").map(JsonNode::text));
    }

    private static JsonObject half(Run run, int pair) {
        JsonObject json = RunJson.write(run);
        json.addProperty(PAIR, pair);
        return json;
    }

    private static List<JsonNode> halves(JsonNode runs) {
        return runs.items(Limits.RUNS).stream()
                .filter(run -> run.find(PAIR).isPresent())
                .toList();
    }

    private static List<Integer> numbers(List<JsonNode> halves) {
        return halves.stream().map(half -> half.get(PAIR).integer()).toList();
    }

    private static Pair pair(JsonNode candidate, JsonNode control) {
        return candidate.build(() -> new Pair(
                RunJson.read(candidate),
                RunJson.read(control),
                candidate.get("controlFirst").bool(),
                candidate.get("seconds").sample()));
    }
}
