package io.jenkins.plugins.devicebenchmark.core.threshold;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.format.SeriesJson;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The stored form of a ledger entry. */
final class LedgerJson {
    static final int FORMAT_VERSION = 1;
    static final String PREVIOUS = "previous";

    private LedgerJson() {}

    /** @param previous the digest of the entry before, which chains them */
    static String write(LedgerEntry entry, String previous) {
        JsonObject json = JsonText.document(FORMAT_VERSION);
        json.addProperty("number", entry.number());
        json.addProperty(PREVIOUS, previous);
        json.addProperty("action", Words.of(entry.action()));
        json.addProperty("who", entry.signature().who());
        json.addProperty("when", entry.signature().when().toString());
        json.addProperty("why", entry.signature().why());
        json.addProperty("detail", entry.detail());
        JsonText.addTexts(json, "origins", entry.origins());
        json.add(
                "changes",
                JsonText.array(entry.changes().entrySet(), change -> writeChange(change.getKey(), change.getValue())));
        return JsonText.format(json);
    }

    static LedgerEntry read(JsonNode node) {
        node.requireVersion(FORMAT_VERSION);
        Map<SeriesKey, Optional<Standing>> changes = new LinkedHashMap<>();
        node.get("changes").items().forEach(change -> changes.put(SeriesJson.readKey(change), readStanding(change)));
        return new LedgerEntry(
                node.get("number").integer(),
                node.get("action").word(LedgerEntry.Action.class),
                new Signature(
                        node.get("who").text(),
                        node.get("when").instant(),
                        node.get("why").text()),
                node.get("detail").text(),
                node.texts("origins"),
                changes);
    }

    private static JsonObject writeChange(SeriesKey key, Optional<Standing> change) {
        JsonObject json = SeriesJson.writeKey(key);
        change.ifPresent(standing -> {
            json.add("artifacts", JsonText.array(standing.artifacts(), JsonPrimitive::new));
            json.add("scale", JsonText.number(standing.scale()));
            standing.margin().ifPresent(margin -> json.add("margin", JsonText.number(margin)));
        });
        return json;
    }

    private static Optional<Standing> readStanding(JsonNode change) {
        return change.find("artifacts")
                .map(digests -> change.build(() -> new Standing(
                        digests.items().stream().map(JsonNode::text).toList(),
                        change.get("scale").number(),
                        change.findNumber("margin"))));
    }
}
