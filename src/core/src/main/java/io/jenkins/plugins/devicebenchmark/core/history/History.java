package io.jenkins.plugins.devicebenchmark.core.history;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.FolderLock;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.format.SeriesJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The trends of a job: an index of its series and one append-only file for each. It needs no build to be read. */
public final class History {
    static final int FORMAT_VERSION = 1;
    private static final Logger LOGGER = Logger.getLogger(History.class.getName());

    private final Path folder;

    public History(Path folder) {
        this.folder = folder;
    }

    public boolean exists() {
        return Files.exists(index());
    }

    /** Adds a build's points. A later call for the same build and series takes the place of the earlier. */
    public void record(int build, Instant time, Assessment assessment) throws IOException {
        FolderLock.holding(folder, () -> {
            Map<SeriesKey, TrackedSeries> tracked = new TreeMap<>();
            series().forEach(one -> tracked.put(one.key(), one));
            for (JudgedSeries judged : assessment.series()) {
                SeriesKey key = judged.series().key();
                TrendPoint point = TrendPoint.of(build, time, judged);
                if (point.value().isEmpty() && !tracked.containsKey(key)) {
                    continue;
                }
                LineFile.append(pointsOf(key), point.toJson().toString());
                tracked.merge(
                        key,
                        new TrackedSeries(key, judged.series().metric(), point),
                        (old, added) -> old.latest().build() > build ? old : added);
            }
            writeIndex(tracked.values());
            return null;
        });
    }

    public List<TrackedSeries> series() {
        if (!exists()) {
            return List.of();
        }
        JsonNode document =
                JsonNode.parse(TextFiles.read(index()), index().toString()).requireVersion(FORMAT_VERSION);
        return document.get("series").items().stream()
                .map(node -> new TrackedSeries(
                        SeriesJson.readKey(node), SeriesJson.readMetric(node), TrendPoint.fromJson(node.get("latest"))))
                .toList();
    }

    /** The newest points of a series, at most {@code builds} of them. */
    public Trend trend(TrackedSeries series, int builds) throws IOException {
        Path file = pointsOf(series.key());
        Map<Integer, TrendPoint> byBuild = new TreeMap<>();
        // Twice as many lines, since builds that were published again and torn lines take some.
        for (String line : Files.exists(file) ? LineFile.tail(file, 2 * builds) : List.<String>of()) {
            try {
                TrendPoint point = TrendPoint.fromJson(
                        JsonNode.parse(line, file.toString()).requireVersion(FORMAT_VERSION));
                byBuild.put(point.build(), point);
            } catch (InputException e) {
                LOGGER.log(Level.FINE, "Passing over a torn line", e);
            }
        }
        List<TrendPoint> points = List.copyOf(byBuild.values());
        return new Trend(
                series.key(), series.metric(), points.subList(Math.max(0, points.size() - builds), points.size()));
    }

    private void writeIndex(Collection<TrackedSeries> tracked) throws IOException {
        JsonObject document = JsonText.document(FORMAT_VERSION);
        document.add("series", JsonText.array(tracked, one -> {
            JsonObject json = SeriesJson.writeKey(one.key());
            SeriesJson.addMetric(json, one.metric());
            json.add("latest", one.latest().toJson());
            return json;
        }));
        TextFiles.write(index(), JsonText.format(document));
    }

    private Path index() {
        return folder.resolve("index.json");
    }

    private Path pointsOf(SeriesKey key) {
        return folder.resolve(key.id() + ".jsonl");
    }
}
