package io.jenkins.plugins.devicebenchmark.core.ledger;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The stored form of a ledger entry.
 *
 * <p>Each of its {@code changes} names a key of its {@link EntryType}, and what is now in force for it. A change that puts nothing in
 * force is a revocation, which only the actions {@code revoke} and {@code revert} may have. {@code inForce.entries} has the digest of
 * each earlier entry that still counts. {@code inForce.extracts} maps an artifact of which little is in force to a file with only that
 * part. A reader goes back from the last entry to the first that has {@code inForce}, which entries of the first release lack.
 */
final class LedgerJson {
    static final String PREVIOUS = "previous";

    /** The first release takes every entry of version 1 for one of thresholds, so it must refuse those of other types. */
    private static final int TYPED_VERSION = 2;

    private LedgerJson() {}

    static <K, V> String write(LedgerEntry<K, V> entry, String previous, Link.Index index) {
        JsonObject json = JsonText.document(entry.type().equals(EntryTypes.THRESHOLDS) ? 1 : TYPED_VERSION);
        json.addProperty("number", entry.number());
        json.addProperty(PREVIOUS, previous);
        json.addProperty("type", entry.type().word());
        json.addProperty("action", Words.of(entry.action()));
        json.addProperty("who", entry.signature().who());
        json.addProperty("when", entry.signature().when().toString());
        json.addProperty("why", entry.signature().why());
        json.addProperty("detail", entry.detail());
        JsonText.addTexts(json, "origins", entry.origins());
        json.add("changes", JsonText.array(entry.changes().entrySet(), change -> {
            JsonObject object = entry.type().writeKey(change.getKey());
            change.getValue().ifPresent(value -> entry.type().addValue(object, value));
            return object;
        }));
        json.add("inForce", write(index));
        return JsonText.format(json);
    }

    static Link read(JsonNode node, String digest) {
        node.requireVersion(TYPED_VERSION);
        EntryType<?, ?> type =
                node.find("type").isEmpty() && node.get("formatVersion").integer() < TYPED_VERSION
                        ? EntryTypes.THRESHOLDS
                        : EntryTypes.named(node.get("type"));
        return new Link(
                readEntry(node, type),
                digest,
                node.get(PREVIOUS).text(),
                node.find("inForce").map(LedgerJson::readIndex));
    }

    static Signature readSignature(JsonNode node) {
        return new Signature(
                node.get("who").text(),
                node.get("when").instant(),
                node.get("why").text());
    }

    private static <K, V> LedgerEntry<K, V> readEntry(JsonNode node, EntryType<K, V> type) {
        Map<K, Optional<V>> changes = new LinkedHashMap<>();
        node.get("changes").items().forEach(change -> changes.put(type.readKey(change), type.readValue(change)));
        return node.build(() -> new LedgerEntry<>(
                node.get("number").integer(),
                type,
                node.get("action").word(LedgerEntry.Action.class),
                readSignature(node),
                node.get("detail").text(),
                node.texts("origins"),
                changes));
    }

    private static JsonObject write(Link.Index index) {
        JsonObject entries = new JsonObject();
        index.entries().forEach((number, digest) -> entries.addProperty(number.toString(), digest));
        JsonObject json = new JsonObject();
        json.add("entries", entries);
        JsonText.addTexts(json, "extracts", index.extracts());
        return json;
    }

    private static Link.Index readIndex(JsonNode node) {
        Map<Integer, String> entries = new TreeMap<>();
        node.get("entries")
                .members()
                .forEach((number, digest) -> entries.put(digest.build(() -> Integer.valueOf(number)), digest.text()));
        return new Link.Index(entries, node.texts("extracts"));
    }
}
