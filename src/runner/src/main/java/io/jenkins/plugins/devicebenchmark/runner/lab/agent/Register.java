package io.jenkins.plugins.devicebenchmark.runner.lab.agent;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** What is on record about an agent's devices: labels and quarantine. It is kept apart from the leases. */
public final class Register {
    private static final int FORMAT_VERSION = 1;
    private static final Entry BLANK = new Entry(List.of(), Optional.empty());

    private final LabHome home;

    public Register(LabHome home) {
        this.home = home;
    }

    /** The record of one device. */
    public record Entry(List<String> labels, Optional<Quarantine> quarantine) {
        public Entry {
            labels = labels.stream().distinct().sorted().toList();
        }
    }

    /** Why a device is not handed out. */
    public record Quarantine(String reason, Instant since) {
        /** What is wrong and what to do, to follow the serial. */
        public String trouble(String serial) {
            return "is in quarantine (" + reason + "). When it is repaired, " + wayOut(serial);
        }
    }

    /** What holds for a device, under whichever of its names that was recorded. */
    public Entry of(String serial) {
        return of(serial, all(), Names.read(home));
    }

    /** The same from files that have been read. */
    public static Entry of(String serial, Map<String, Entry> all, Names names) {
        List<Entry> entries = names.allOf(serial).stream()
                .map(name -> all.getOrDefault(name, BLANK))
                .toList();
        return new Entry(
                entries.stream().flatMap(entry -> entry.labels().stream()).toList(),
                entries.stream().flatMap(entry -> entry.quarantine().stream()).findFirst());
    }

    /** By the name under which each was recorded. */
    public Map<String, Entry> all() {
        Map<String, Entry> entries = new TreeMap<>();
        Path file = file();
        if (Files.exists(file)) {
            JsonNode.parse(TextFiles.read(file), file.toString())
                    .requireVersion(FORMAT_VERSION)
                    .get("devices")
                    .members()
                    .forEach((serial, entry) -> entries.put(serial, read(entry)));
        }
        return entries;
    }

    public Entry relabel(String serial, UnaryOperator<List<String>> change) throws LabFault, InterruptedException {
        return update(serial, entry -> new Entry(change.apply(entry.labels()), entry.quarantine()));
    }

    /** A lease that is running goes on; the device is not handed out again. */
    public void quarantine(String serial, String reason) throws LabFault, InterruptedException {
        Quarantine quarantine = new Quarantine(reason, Instant.now().truncatedTo(ChronoUnit.SECONDS));
        update(serial, entry -> new Entry(entry.labels(), Optional.of(quarantine)));
    }

    public void endQuarantine(String serial) throws LabFault, InterruptedException {
        update(serial, entry -> new Entry(entry.labels(), Optional.empty()));
    }

    private Entry update(String serial, UnaryOperator<Entry> change) throws LabFault, InterruptedException {
        return home.locked(() -> {
            Map<String, Entry> entries = all();
            Names names = Names.read(home);
            Entry before = of(serial, entries, names);
            Entry changed = change.apply(before);
            // What is new goes under this name, and what is gone goes from all.
            for (String name : names.allOf(serial)) {
                Entry stored = entries.getOrDefault(name, BLANK);
                boolean named = name.equals(serial);
                entries.put(
                        name,
                        new Entry(
                                changed.labels().stream()
                                        .filter(label -> stored.labels().contains(label)
                                                || named && !before.labels().contains(label))
                                        .toList(),
                                changed.quarantine().equals(before.quarantine())
                                        ? stored.quarantine()
                                        : changed.quarantine().filter(any -> named)));
            }
            entries.values().removeIf(BLANK::equals);
            JsonObject devices = new JsonObject();
            entries.forEach((name, entry) -> devices.add(name, write(entry)));
            JsonObject document = JsonText.document(FORMAT_VERSION);
            document.add("devices", devices);
            TextFiles.write(file(), JsonText.format(document));
            return changed;
        });
    }

    private Path file() {
        return home.file("devices.json");
    }

    private static Entry read(JsonNode json) {
        return new Entry(
                json.find("labels").stream()
                        .flatMap(labels -> labels.items().stream())
                        .map(JsonNode::text)
                        .toList(),
                json.find("quarantine")
                        .map(node -> new Quarantine(
                                node.get("reason").text(), node.get("since").instant())));
    }

    public static JsonObject write(Entry entry) {
        JsonObject json = new JsonObject();
        json.add("labels", JsonText.array(entry.labels(), JsonPrimitive::new));
        entry.quarantine()
                .ifPresent(quarantine -> JsonText.addTexts(
                        json,
                        "quarantine",
                        new TreeMap<>(Map.of(
                                "reason",
                                quarantine.reason(),
                                "since",
                                quarantine.since().toString()))));
        return json;
    }

    /** How to end a quarantine, as the end of a sentence. */
    public static String wayOut(String serial) {
        return Spelling.advice(
                "run: devbench devices unquarantine " + serial, "release it on the page Benchmark Devices.");
    }
}
