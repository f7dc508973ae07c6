package io.jenkins.plugins.devicebenchmark.core.format;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import java.nio.file.Path;
import java.util.List;

/** The thresholds document: a build's candidates, the thresholds that it was judged by, or an edited upload. */
public final class ThresholdsJson {
    private static final int FORMAT_VERSION = 1;
    private static final String LIST = "thresholds";

    private ThresholdsJson() {}

    public static String write(Thresholds thresholds) {
        JsonObject document = JsonText.document(FORMAT_VERSION);
        JsonText.addTexts(document, "rule", thresholds.rule());
        document.add(
                LIST,
                JsonText.array(
                        thresholds.all(),
                        threshold -> SeriesJson.write(threshold.reference(), json -> {
                            json.add("scale", JsonText.number(threshold.scale()));
                            threshold.margin().ifPresent(margin -> json.add("margin", JsonText.number(margin)));
                        })));
        return JsonText.format(document);
    }

    /** Tells a thresholds document from a results document. */
    public static boolean describes(JsonNode document) {
        return document.isObject() && document.find(LIST).isPresent();
    }

    public static Thresholds read(Path file) {
        return read(TextFiles.readBytes(file), file.toString());
    }

    public static Thresholds read(byte[] bytes, String source) {
        return read(JsonNode.parse(TextFiles.decode(bytes, source), source));
    }

    public static Thresholds read(JsonNode document) {
        document.requireVersion(FORMAT_VERSION);
        List<Threshold> thresholds = document.get(LIST).items(Limits.SERIES).stream()
                .map(node -> node.build(() -> new Threshold(
                        SeriesJson.read(node), node.findNumber("scale").orElse(1), node.findNumber("margin"))))
                .toList();
        return document.build(() -> Thresholds.of(thresholds)).withRule(document.texts("rule"));
    }
}
