package io.jenkins.plugins.devicebenchmark.store;

import hudson.AbortException;
import hudson.Util;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.conformance.ConformanceRun;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.RunFile;
import io.jenkins.plugins.devicebenchmark.core.format.BusyFiles;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.lock.FolderLock;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.origin.Origins;
import io.jenkins.plugins.devicebenchmark.core.subject.SubjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * What a build keeps in its own folder on the controller, where its Pipeline cannot write.
 *
 * <p>{@code pending/} has what it has measured until that is published, {@code published/} the copy of its artifacts that the pages read,
 * and {@code origins/} the arguments of each step. {@code checkouts.json} is also kept by a build without benchmarks if its job has any,
 * since a later build may list its changes.
 */
public final class BuildStore {
    /** The folder of the traces among a build's artifacts. */
    public static final String TRACES = "traces";

    private static final String PUBLISHED = "published";
    private static final int MOST_LOOKED_BACK = 20;

    private final Run<?, ?> run;

    public BuildStore(Run<?, ?> run) {
        this.run = run;
    }

    /** The thresholds and the rule that judge this build. */
    public Gate gate() {
        return new Gate(run, folder(), pending());
    }

    /**
     * Keeps the results of a step until they are published. They name a subject only if {@link #subjects} has it.
     *
     * @param id the same for the same step, whose later results take the place of its earlier ones
     * @throws InputException if they are beyond what {@link Intake} allows
     */
    public void collect(String id, StepPosition place, Results results) throws IOException {
        collect(id, place, results, List.of());
    }

    /** Keeps the conformance runs of a step, with the series of their performance cases. */
    public void collect(String id, StepPosition place, Results results, List<ConformanceRun> runs) throws IOException {
        whileOpen(() -> {
            StepResults steps = stepResults();
            Path file = conformanceFile(id);
            if (!runs.isEmpty()) {
                byte[] bytes = RunFile.write(runs);
                if (!Files.exists(file) || !Arrays.equals(bytes, Files.readAllBytes(file))) {
                    steps.revise();
                    TextFiles.write(file, bytes);
                }
            }
            steps.put(
                    id,
                    place,
                    results.map(series ->
                            series.subject().filter(subjects()::holds).isPresent() ? series : series.withoutSubject()));
            return null;
        });
    }

    /** The conformance runs of a step; none for a benchmark. */
    public List<ConformanceRun> conformanceOf(String id) {
        return Files.exists(conformanceFile(id)) ? RunFile.read(conformanceFile(id)) : List.of();
    }

    private Path conformanceFile(String id) {
        return pending().resolve("conformance").resolve(Digest.of(id).substring(0, 20) + ".tsv.gz");
    }

    public StepResults stepResults() {
        return new StepResults(steps());
    }

    /** Has a folder for each benchmark whose runner may still save more. */
    public Path calls() {
        return pending().resolve("calls");
    }

    /** The same files as the build's artifacts. Pages read these, which artifact rotation leaves alone. */
    public Path published() {
        return folder().resolve(PUBLISHED);
    }

    /** The file of the commits that it has checked out. */
    Path checkouts() {
        return folder().resolve("checkouts.json");
    }

    /** The result of a bisection, by the id of its runner's call. */
    public Path bisection(String call) {
        return folder().resolve("bisections").resolve(call + ".json");
    }

    /** The file of what it has told a forge. */
    public Path checks() {
        return folder().resolve("checks.json");
    }

    /** The subjects that its steps kept. They are no artifacts, and no page serves them. */
    public SubjectStore subjects() {
        return new SubjectStore(folder().resolve(Archive.SUBJECTS));
    }

    /** The same, sharing equal files with the nearest earlier build that kept any, which is not loaded for that. */
    public SubjectStore subjectsToWrite() {
        Path builds = run.getParent().getBuildDir().toPath();
        return IntStream.rangeClosed(1, MOST_LOOKED_BACK)
                .mapToObj(back -> builds.resolve(
                        Path.of(Integer.toString(run.getNumber() - back), JobStore.FOLDER, Archive.SUBJECTS)))
                .filter(Files::isDirectory)
                .findFirst()
                .map(earlier -> subjects().sharingWith(new SubjectStore(earlier)))
                .orElseGet(this::subjects);
    }

    /** Whether a build has published benchmarks, found without loading it. */
    public static boolean hasPublished(Job<?, ?> job, int build) {
        return Files.exists(publishedBy(job, build).resolve(ResultsJson.FILE_NAME));
    }

    /** As {@link #published()}, without loading the build. */
    public static Path publishedBy(Job<?, ?> job, int build) {
        return job.getBuildDir().toPath().resolve(Path.of(Integer.toString(build), JobStore.FOLDER, PUBLISHED));
    }

    /** How each step came by its series. */
    public Origins origins() {
        return new Origins(folder().resolve("origins"));
    }

    /** Whether it has results that are not yet published for good. */
    public boolean isOpen() {
        return Files.isDirectory(steps());
    }

    /** The builds of a job that are open, found without loading the others. */
    public static List<Run<?, ?>> openBuilds(Job<?, ?> job) throws IOException {
        List<Run<?, ?>> builds = new ArrayList<>();
        for (String number : Objects.requireNonNullElse(signs(job).toFile().list(), new String[0])) {
            Run<?, ?> build = number.matches("\\d{1,9}") ? job.getBuildByNumber(Integer.parseInt(number)) : null;
            if (build != null && new BuildStore(build).isOpen()) {
                builds.add(build);
            } else if (build == null || !build.isBuilding()) {
                Files.deleteIfExists(signs(job).resolve(number));
            }
        }
        return builds;
    }

    /**
     * Adds to the results or publishes them, under the lock.
     *
     * @throws AbortException for a step that has outlived its build, and would replace the whole with its part
     */
    public <T> T whileOpen(FolderLock.Work<T> work) throws IOException {
        return locked(() -> {
            if (!isOpen()) {
                if (!run.isBuilding()) {
                    throw new AbortException("The build has ended, and its benchmark results are final.");
                }
                TextFiles.write(sign(), "");
                Files.createDirectories(steps());
            }
            return work.run();
        });
    }

    /** Makes what is published final, and deletes what was needed only for publishing. */
    public void close() throws IOException {
        if (isOpen()) {
            // In one step, so that a crash cannot leave a part of the results to be published as the whole.
            BusyFiles.move(steps(), pending().resolve(UUID.randomUUID().toString()));
        }
        Util.deleteRecursive(pending().toFile());
        Files.deleteIfExists(sign());
    }

    /** Keeps parallel branches apart. */
    public <T> T locked(FolderLock.Work<T> work) throws IOException {
        return FolderLock.holding(folder(), work);
    }

    private Path sign() {
        return signs(run.getParent()).resolve(Integer.toString(run.getNumber()));
    }

    private static Path signs(Job<?, ?> job) {
        return job.getRootDir().toPath().resolve(JobStore.FOLDER + "-open-builds");
    }

    private Path steps() {
        return pending().resolve("steps");
    }

    private Path pending() {
        return folder().resolve("pending");
    }

    /** Not kept, since the job may be moved. */
    private Path folder() {
        return run.getRootDir().toPath().resolve(JobStore.FOLDER);
    }
}
