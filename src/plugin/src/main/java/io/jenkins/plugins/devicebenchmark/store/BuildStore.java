package io.jenkins.plugins.devicebenchmark.store;

import hudson.Util;
import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.core.format.FolderLock;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a build keeps in its own folder on the controller, where its Pipeline cannot write. */
public final class BuildStore {
    private final Run<?, ?> run;
    private final Path folder;

    public BuildStore(Run<?, ?> run) {
        this.run = run;
        folder = run.getRootDir().toPath().resolve(JobStore.FOLDER);
    }

    /**
     * The file of the thresholds and rule that judge this build. They are fixed at their first use, so that the reruns
     * and the verdict agree even if someone approves others meanwhile.
     */
    public Path gate() throws IOException {
        return locked(() -> {
            if (!Files.exists(gateFile())) {
                fixGate(Rule.DEFAULT);
            }
            return gateFile();
        });
    }

    /** @throws InputException if another rule is already in use */
    public void useRule(Rule rule) throws IOException {
        locked(() -> {
            if (!Files.exists(gateFile())) {
                fixGate(rule);
            } else if (!ThresholdsJson.read(gateFile()).rule().equals(rule.options())) {
                throw new InputException(
                        "This build is already being judged by another rule. Call benchmarkRule once, before the first benchmark.");
            }
            return null;
        });
    }

    /**
     * Keeps the results of a step until they are published.
     *
     * @param id the same for the same step, so that keeping them again after a restart adds nothing
     */
    public void collect(String id, Results results) throws IOException {
        locked(() -> {
            List<Path> files = collectedFiles();
            if (files.stream().noneMatch(file -> file.toString().endsWith(id + ".json"))) {
                TextFiles.write(
                        stepsFolder().resolve(String.format(Locale.ROOT, "%05d-%s.json", files.size(), id)),
                        ResultsJson.write(results));
            }
            return null;
        });
    }

    /** The results of all steps so far. */
    public Results collected() throws IOException {
        return Results.mergeAttempts(
                collectedFiles().stream().map(ResultsJson::read).toList());
    }

    /** How many steps have given results. */
    public int collectedCount() throws IOException {
        return collectedFiles().size();
    }

    /** The same files as the build's artifacts. Pages read these, which artifact rotation leaves alone. */
    public Path published() {
        return folder.resolve("published");
    }

    /** Deletes what was needed only for publishing. */
    public void tidy() throws IOException {
        Util.deleteRecursive(stepsFolder().toFile());
        Files.deleteIfExists(gateFile());
    }

    /** Keeps parallel branches apart. */
    public <T> T locked(FolderLock.Work<T> work) throws IOException {
        return FolderLock.holding(folder, work);
    }

    private void fixGate(Rule rule) throws IOException {
        Thresholds thresholds = new JobStore(run.getParent()).ledger().current();
        TextFiles.write(gateFile(), ThresholdsJson.write(thresholds.withRule(rule.options())));
    }

    private List<Path> collectedFiles() throws IOException {
        if (!Files.isDirectory(stepsFolder())) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(stepsFolder())) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    private Path stepsFolder() {
        return folder.resolve("steps");
    }

    private Path gateFile() {
        return folder.resolve("gate.json");
    }
}
