package io.jenkins.plugins.devicebenchmark.core.history;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.time.Instant;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one build found of one series.
 *
 * @param value empty when it was not measured, or had a problem
 * @param limit the threshold moved by its margin towards the worse side
 * @param system the driver and OS versions, by which changes of them are seen
 */
public record TrendPoint(
        int build,
        Instant time,
        Verdict verdict,
        OptionalDouble value,
        OptionalDouble threshold,
        OptionalDouble limit,
        String system) {

    public static TrendPoint of(int build, Instant time, JudgedSeries judged) {
        Series series = judged.series();
        String system = Stream.of("gl.version", "os")
                .map(series.facts()::get)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("; "));
        return new TrendPoint(
                build,
                time,
                judged.verdict(),
                series.problem().isPresent() ? OptionalDouble.empty() : series.value(),
                judged.threshold().stream().mapToDouble(Threshold::value).findAny(),
                judged.limit(),
                system);
    }

    JsonObject toJson() {
        JsonObject json = JsonText.document(History.FORMAT_VERSION);
        json.addProperty("build", build);
        json.addProperty("time", time.toString());
        json.addProperty("verdict", Words.of(verdict));
        value.ifPresent(number -> json.addProperty("value", number));
        threshold.ifPresent(number -> json.addProperty("threshold", number));
        limit.ifPresent(number -> json.addProperty("limit", number));
        json.addProperty("system", system);
        return json;
    }

    static TrendPoint fromJson(JsonNode node) {
        return new TrendPoint(
                node.get("build").integer(),
                node.get("time").instant(),
                node.get("verdict").word(Verdict.class),
                node.findNumber("value"),
                node.findNumber("threshold"),
                node.findNumber("limit"),
                node.get("system").text());
    }
}
