package io.jenkins.plugins.devicebenchmark.store;

import com.google.gson.JsonObject;
import hudson.model.Item;
import hudson.model.Job;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.importer.PublishedFiles;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.lock.FolderLock;
import io.jenkins.plugins.devicebenchmark.core.model.Budgets;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Provisos;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Variants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/**
 * What a job keeps beside its builds, so that it outlives them and moves with the job.
 *
 * <p>Beside the ledger and the history, its folder has {@code alerts/} with each branch's recent evidence, {@code changes/} with that of
 * pull requests, {@code terms/} and {@code threshold-files/} with what binds pull requests, {@code former-names.txt}, by which a
 * {@code referenceJob} still finds it, and {@code published-files.json}, which tells a result file that an earlier build left.
 */
public final class JobStore {
    /** Its name in the folder of a job, and of a build. */
    public static final String FOLDER = "device-benchmark";

    private static final int FORMAT_VERSION = 1;
    private static final Logger LOGGER = Logger.getLogger(JobStore.class.getName());

    private final Job<?, ?> job;
    private final Path folder;

    public JobStore(Job<?, ?> job) {
        this.job = job;
        folder = folderOf(job);
    }

    static Path folderOf(Item item) {
        return item.getRootDir().toPath().resolve(FOLDER);
    }

    public boolean exists() {
        return Files.isDirectory(folder) || Ledger.exists(ledgerFolder());
    }

    /** The job's own ledger, which approvals write. */
    public Ledger ledger() {
        return Ledger.witnessed(ledgerFolder());
    }

    public History history() {
        return new History(folder.resolve("history"));
    }

    /** The result files that its builds have published. */
    public PublishedFiles publishedFiles() {
        return PublishedFiles.read(folder.resolve(PublishedFiles.FILE_NAME));
    }

    /** Takes in an agent's copy of {@link #publishedFiles}, to which a build has added its own. */
    public void addPublishedFiles(JsonNode copy) throws IOException {
        FolderLock.holding(folder, () -> {
            PublishedFiles all = publishedFiles();
            all.addAll(copy);
            TextFiles.write(folder.resolve(PublishedFiles.FILE_NAME), all.text());
            return null;
        });
    }

    /** Why this job has no thresholds of its own, if it is a pull request. */
    public Optional<String> approvalRefusal() {
        return Branch.of(job)
                .filter(Branch::isChange)
                .map(change -> change.target().orElse("that branch"))
                .map(target ->
                        "A pull request is judged by the thresholds of its target branch, and cannot change them."
                                + " Merge it, then approve a build of " + target + ".");
    }

    /** The path of the file in the workspace that judges in the place of approved thresholds, if an administrator allows one. */
    public Optional<String> thresholdFile() {
        return JobFile.of(job).map(JobFile::path);
    }

    /** The ledgers that judge the series for which this job has no threshold, the nearest first. */
    public List<ThresholdSource> inherited() {
        return Branch.of(job).map(Branch::inherited).orElse(List.of());
    }

    /** The thresholds that judge this job's builds, unless they name a reference job. */
    public Thresholds thresholds() {
        return Judging.by(sources().stream().map(ThresholdSource::inForce).toList())
                .thresholds();
    }

    /** The full name of the job whose thresholds the last build that published asked for. */
    public Optional<String> referenceJob() {
        Path file = referenceFile();
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(JsonNode.parse(TextFiles.read(file), file.toString())
                    .requireVersion(FORMAT_VERSION)
                    .get("job")
                    .text());
        } catch (InputException e) {
            // No verdict rests on it, and the next build writes it again.
            LOGGER.log(Level.WARNING, e::getMessage);
            return Optional.empty();
        }
    }

    void rememberReferenceJob(Optional<String> fullName) throws IOException {
        if (fullName.isPresent()) {
            JsonObject document = JsonText.document(FORMAT_VERSION);
            document.addProperty("job", fullName.get());
            TextFiles.write(referenceFile(), JsonText.format(document));
        } else {
            Files.deleteIfExists(referenceFile());
        }
    }

    /** @param origin the ledgers that gave any of them, in words */
    record Judging(Thresholds thresholds, String origin) {
        /** Series by series, so that approving one on a branch does not switch off the gate for all the others. */
        static Judging by(List<ThresholdSource.Layer> nearestFirst) {
            Map<SeriesKey, Threshold> nearest = new LinkedHashMap<>();
            Budgets budgets = Budgets.NONE;
            Provisos provisos = Provisos.NONE;
            Set<String> used = new LinkedHashSet<>();
            for (ThresholdSource.Layer source : nearestFirst) {
                int before = nearest.size();
                Budgets nearer = budgets;
                Thresholds own = source.thresholds();
                // A branch that has approved a series itself has not asked for another's leniency with it.
                Set<SeriesKey> held =
                        nearest.keySet().stream().map(Variants::plain).collect(Collectors.toSet());
                provisos = provisos.plus(own.provisos().only(key -> !held.contains(Variants.plain(key))));
                own.all().forEach(threshold -> nearest.putIfAbsent(threshold.key(), threshold));
                budgets = nearer.orElse(own.budgets());
                if (nearest.size() > before || !budgets.equals(nearer)) {
                    used.add(source.label());
                }
            }
            String none = nearestFirst.stream()
                    .map(ThresholdSource.Layer::label)
                    .findFirst()
                    .orElse("no branch");
            return new Judging(
                    Thresholds.of(nearest.values()).withBudgets(budgets).withProvisos(provisos),
                    used.isEmpty() ? none : String.join(" and ", used));
        }
    }

    /** All the ledgers that judge this job, the nearest first. */
    List<ThresholdSource> sources() {
        List<ThresholdSource> sources = new ArrayList<>(inherited());
        if (approvalRefusal().isEmpty()) {
            String label =
                    Branch.of(job).map(branch -> "the branch " + branch.name()).orElse("this job");
            sources.add(0, new ThresholdSource(label, Optional.of(job), ledger()));
        }
        return sources;
    }

    private Path ledgerFolder() {
        return Branch.of(job).map(Branch::ledgerFolder).orElse(folder.resolve("thresholds"));
    }

    private Path referenceFile() {
        return folder.resolve("reference.json");
    }
}
