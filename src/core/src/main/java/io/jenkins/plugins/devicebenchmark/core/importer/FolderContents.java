package io.jenkins.plugins.devicebenchmark.core.importer;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of results and thresholds in a folder, or one such file, in the order of their names. Only a folder that has none is searched
 * deeper: that finds a folder of runs' folders, and leaves alone the thresholds that a run keeps under its results.
 */
final class FolderContents {
    /** Puts run2 before run10, since the order of the files is the order of the runs. */
    static final Comparator<String> NAME_ORDER =
            Comparator.comparing(FolderContents::sortKey).thenComparing(Comparator.naturalOrder());

    private static final Pattern IMPORTED = Pattern.compile("\\.(json|txt|log|qpa|xml|tsv)(\\.gz)?$");
    private static final int MAX_DEPTH = 3;
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int PADDED_DIGITS = 20;

    private final Map<Path, Results> results = new LinkedHashMap<>();
    private final Map<Path, Thresholds> thresholds = new LinkedHashMap<>();

    /** @throws InputException if the place does not exist, or a file of ours is damaged */
    FolderContents(Path place) {
        if (!Files.isDirectory(place)) {
            if (!addDocument(place)) {
                results.put(
                        place,
                        new Importer(ImportOptions.NONE)
                                .read(place, place.toString())
                                .results());
            }
            return;
        }
        read(place, MAX_DEPTH);
    }

    Map<Path, Results> results() {
        return results;
    }

    Map<Path, Thresholds> thresholds() {
        return thresholds;
    }

    private void read(Path folder, int depth) {
        List<Path> entries = list(folder);
        List<Path> files = entries.stream().filter(Files::isRegularFile).toList();
        boolean documents = false;
        for (Path file : files) {
            documents |= addDocument(file);
        }
        boolean found = documents;
        for (Path file : files) {
            // Beside our own documents, other tools' files are what those were made from.
            if (RunsCsv.describes(name(file))
                    || (!documents && IMPORTED.matcher(name(file)).find())) {
                found |= addImported(file);
            }
        }
        if (!found && depth > 0) {
            // A link such as "latest" would count a run twice.
            entries.stream()
                    .filter(entry -> Files.isDirectory(entry) && !Files.isSymbolicLink(entry))
                    .forEach(entry -> read(entry, depth - 1));
        }
    }

    /** Hidden files are left out: editors and macOS leave them beside the real ones. */
    private static List<Path> list(Path folder) {
        try (Stream<Path> listing = Files.list(folder)) {
            return listing.filter(entry -> !name(entry).startsWith("."))
                    .sorted(Comparator.comparing(Path::toString, NAME_ORDER))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(folder + " cannot be listed (" + e + "). Check its permissions.", e);
        }
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    private static String sortKey(String name) {
        return DIGITS.matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(digits ->
                        "0".repeat(Math.max(0, PADDED_DIGITS - digits.group().length())) + digits.group());
    }

    /** Returns false for a file of no known format. */
    private boolean addImported(Path file) {
        Optional<Results> imported = new Importer(ImportOptions.NONE)
                .readIfKnown(file, file.toString())
                .map(Importer.Imported::results)
                .filter(found -> !found.series().isEmpty());
        imported.ifPresent(found -> results.put(file, found));
        return imported.isPresent();
    }

    /** Returns false for anything but our own JSON. */
    private boolean addDocument(Path file) {
        if (!name(file).endsWith(".json")) {
            return false;
        }
        JsonNode document = JsonFormats.parse(TextFiles.readBytes(file), file.toString());
        if (ThresholdsJson.describes(document)) {
            thresholds.put(file, ThresholdsJson.read(document));
        } else if (ResultsJson.describes(document)) {
            results.put(file, ResultsJson.read(document));
        } else if (name(file).matches("(thresholds|applied|candidates)\\.json")) {
            // Passing over it would turn a damaged threshold into a missing one.
            throw document.invalid("has no \"thresholds\"");
        } else if (ResultsJson.FILE_NAME.equals(name(file)) && !isImported(file)) {
            throw document.invalid("has no \"series\"");
        } else {
            return false;
        }
        return true;
    }

    private static boolean isImported(Path file) {
        return new Importer(ImportOptions.NONE)
                .readIfKnown(file, file.toString())
                .isPresent();
    }

    /** Pools the series of several files, and names the file that does not fit. */
    static Results pool(Map<Path, Results> files) {
        Map<SeriesKey, Series> firsts = new HashMap<>();
        Map<SeriesKey, Path> origins = new HashMap<>();
        files.forEach((file, part) -> part.series().forEach(series -> {
            if (!series.runs().isEmpty() && firsts.putIfAbsent(series.key(), series) == null) {
                origins.put(series.key(), file);
            }
            if (!firsts.getOrDefault(series.key(), series).poolsWith(series)) {
                throw new InputException(origins.get(series.key()) + " and " + file + " both hold "
                        + series.key().label() + ", but differ in its kind, unit, direction or sampling."
                        + " Remove one, or give different measurements different names.");
            }
        }));
        return Results.merge(List.copyOf(files.values()));
    }
}
