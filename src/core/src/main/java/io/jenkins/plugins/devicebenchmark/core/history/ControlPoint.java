package io.jenkins.plugins.devicebenchmark.core.history;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.ControlJson;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What the control of one series was in one build, and how the candidate stood to it.
 *
 * @param name one short line, whatever the results called it
 * @param approved false if arguments named it, so that the verdict rests on no approval
 * @param value of its runs at full length
 * @param change as it was stored with the verdict; empty if the pairs were not judged
 */
public record ControlPoint(
        String name, boolean approved, OptionalDouble value, Optional<PairedChange> change, OptionalDouble margin) {
    private static final int LONGEST_NAME = 160;

    /** Empty for a series that was measured alone. */
    public static Optional<ControlPoint> of(JudgedSeries judged) {
        Series series = judged.series();
        return series.control()
                .map(control -> new ControlPoint(
                        oneLine(control.name()),
                        control.approved().isPresent(),
                        series.withRuns(control.runs()).value(),
                        judged.judgement().paired(),
                        judged.judgement().comparison().stream()
                                .mapToDouble(Judgement.Comparison::margin)
                                .findAny()));
    }

    /** A name may quote a script of many lines, or hold what a terminal would act on. */
    private static String oneLine(String name) {
        String line = name.replaceAll("[\\p{Cc}\\p{Cs}\\u2028\\u2029]+", " ").strip();
        return line.codePointCount(0, line.length()) <= LONGEST_NAME
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST_NAME - 3)) + "...";
    }

    ControlPoint withValue(OptionalDouble other) {
        return new ControlPoint(name, approved, other, change, margin);
    }

    void addTo(JsonObject point) {
        JsonObject json = new JsonObject();
        json.addProperty("name", name);
        json.addProperty("approved", approved);
        value.ifPresent(number -> json.addProperty("value", number));
        margin.ifPresent(number -> json.addProperty("margin", number));
        point.add("control", json);
        change.ifPresent(paired -> point.add("paired", ControlJson.write(paired)));
    }

    static Optional<ControlPoint> in(JsonNode point) {
        return point.find("control")
                .map(control -> new ControlPoint(
                        control.get("name").text(),
                        control.get("approved").bool(),
                        control.findNumber("value"),
                        point.find("paired").map(ControlJson::readChange),
                        control.findNumber("margin")));
    }
}
