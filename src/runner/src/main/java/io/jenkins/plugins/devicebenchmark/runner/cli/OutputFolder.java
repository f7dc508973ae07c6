package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Where {@code devbench run} puts its results. Earlier results there are never mistaken for this run's, nor lost. */
final class OutputFolder {
    private final Path folder;
    private final Optional<Results> earlier;

    /** @param append whether the series that are there stay, unless this run measures them again */
    OutputFolder(Path folder, boolean append) throws IOException {
        this.folder = folder;
        try {
            Files.createDirectories(folder);
        } catch (FileSystemException e) {
            throw new InputException(
                    "--out " + folder + " is not a folder, and cannot be made one. Choose another place.", e);
        }
        Path file = folder.resolve(Archive.RESULTS);
        earlier = append && Files.exists(file) ? Optional.of(ResultsJson.read(file)) : Optional.empty();
        Files.deleteIfExists(folder.resolve(Archive.APPLIED));
        Files.deleteIfExists(folder.resolve(Archive.CANDIDATES));
        if (Files.exists(file)) {
            TextFiles.write(folder.resolve(Archive.RESULTS + ".previous"), TextFiles.readBytes(file));
            if (!append) {
                Files.delete(file);
            }
        }
    }

    /** Saves what there is so far. */
    void saveUnjudged(Results results) throws IOException {
        TextFiles.write(folder.resolve(Archive.RESULTS), ResultsJson.write(withEarlier(results)));
    }

    void save(Results results, Rule rule, Thresholds thresholds) throws IOException {
        new Archive(withEarlier(results), rule, thresholds).writeTo(folder);
    }

    private Results withEarlier(Results results) {
        Set<SeriesKey> measured = results.series().stream().map(Series::key).collect(Collectors.toSet());
        return earlier.map(old -> new Results(
                        old.series().stream()
                                .filter(one -> !measured.contains(one.key()))
                                .toList(),
                        old.asked()))
                .map(kept -> Results.merge(List.of(kept, results)))
                .orElse(results);
    }
}
