package io.jenkins.plugins.devicebenchmark.core.importer;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The result files that a job's builds have published, by which one that was left behind is told from a fresh one.
 *
 * <p>A file is known by its path, its bytes and its time of modification together. A tool that writes the same bytes
 * again changes the time, and no two clocks are ever compared. The agent is no part of it, since a stash takes a file
 * to another one unchanged.
 */
public final class PublishedFiles {
    public static final String FILE_NAME = "published-files.json";

    private static final int FORMAT_VERSION = 1;
    private static final int MOST_REMEMBERED = 20_000;
    private static final int ID_LENGTH = 20;

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    /**
     * @param publisher the first, such as "build 12"
     * @param seen when it was last found
     */
    private record Entry(String id, String publisher, Instant seen) {}

    private PublishedFiles() {}

    /**
     * Empty if there is no such file yet.
     *
     * @throws InputException if it is damaged
     */
    public static PublishedFiles read(Path file) {
        PublishedFiles published = new PublishedFiles();
        try {
            if (Files.exists(file)) {
                published.addAll(JsonNode.parse(TextFiles.read(file), file.toString()));
            }
        } catch (InputException e) {
            throw new InputException(
                    "The record of published files cannot be used: " + e.getMessage()
                            + " Delete it, and any old result files with it.",
                    e);
        }
        return published;
    }

    /** Takes in a copy that was added to elsewhere. */
    public void addAll(JsonNode document) {
        for (JsonNode file :
                document.requireVersion(FORMAT_VERSION).get("files").items()) {
            add(new Entry(
                    file.get("id").text(),
                    file.get("by").text(),
                    file.get("seen").instant()));
        }
    }

    /**
     * Notes a file as published, and returns why it is no result of this publisher's if another one has published it.
     *
     * @param source its path from the workspace
     */
    public Optional<String> claim(Path file, String source, String publisher) {
        return identify(file, source)
                .map(id -> add(new Entry(id, publisher, Instant.now())).publisher())
                .filter(first -> !first.equals(publisher))
                .map(first -> source + " has not been written since " + first + " published it, so it is not judged"
                        + " again. Check that its benchmark ran. If none is meant to write it, delete it.");
    }

    /** Empty for a file that cannot be read, which is for its import to report. */
    private static Optional<String> identify(Path file, String source) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            // A log may have any size, so its start and its length stand for its bytes.
            String start = Digest.copying(in, OutputStream.nullOutputStream(), TextFiles.MAX_BYTES);
            String bytes = Files.size(file) > TextFiles.MAX_BYTES ? start + " " + Files.size(file) : start;
            String identity = Files.getLastModifiedTime(file) + "\n" + bytes + "\n" + source;
            return Optional.of(Digest.of(identity).substring(0, ID_LENGTH));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    private Entry add(Entry entry) {
        return entries.merge(
                entry.id(),
                entry,
                (first, again) -> again.seen().isAfter(first.seen())
                        ? new Entry(first.id(), first.publisher(), again.seen())
                        : first);
    }

    /** The document, without the files that were last found longest ago if there are too many. */
    public String text() {
        List<Entry> kept = entries.values().stream()
                .sorted(Comparator.comparing(Entry::seen).reversed())
                .limit(MOST_REMEMBERED)
                .toList();
        JsonObject document = JsonText.document(FORMAT_VERSION);
        document.add("files", JsonText.array(kept, entry -> {
            JsonObject json = new JsonObject();
            json.addProperty("id", entry.id());
            json.addProperty("by", entry.publisher());
            json.addProperty("seen", entry.seen().toString());
            return json;
        }));
        return JsonText.format(document);
    }
}
