package io.jenkins.plugins.devicebenchmark.steps;

import hudson.FilePath;
import hudson.Launcher;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.history.TrackedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import io.jenkins.plugins.devicebenchmark.core.view.TextSummary;
import io.jenkins.plugins.devicebenchmark.core.view.TrendView;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import io.jenkins.plugins.devicebenchmark.store.BenchmarkSummary;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jenkins.util.BuildListenerAdapter;

/** Judges all that a build has measured so far, and leaves it as artifacts, pages and trend points. It may be repeated. */
public final class Publication {
    private static final int BUILDS_SEARCHED_FOR_SHIFTS = 100;

    private final Run<?, ?> run;
    private final TaskListener listener;
    private final BuildStore store;
    private final History history;

    public Publication(Run<?, ?> run, TaskListener listener) {
        this.run = run;
        this.listener = listener;
        store = new BuildStore(run);
        history = new JobStore(run.getParent()).history();
    }

    public Assessment publish() throws IOException {
        Assessment assessment = store.locked(this::judgeAndKeep);
        PrintStream log = listener.getLogger();
        TextSummary.lines(assessment).forEach(log::println);
        Set<SeriesKey> published = assessment.series().stream()
                .map(judged -> judged.series().key())
                .collect(Collectors.toSet());
        for (TrackedSeries series : history.series()) {
            if (published.contains(series.key())) {
                new TrendView(history.trend(series, BUILDS_SEARCHED_FOR_SHIFTS), "Build")
                        .unacknowledgedDecline()
                        .ifPresent(log::println);
            }
        }
        if (assessment.count(Verdict.NO_THRESHOLD) > 0) {
            log.println(
                    "A series without a threshold cannot fail. An administrator can approve this build's results as thresholds.");
        }
        listener.hyperlink("/" + run.getUrl() + BuildAction.URL + "/", "Benchmark results");
        log.println();
        return assessment;
    }

    private Assessment judgeAndKeep() throws IOException {
        Thresholds gate = ThresholdsJson.read(store.gate());
        Archive archive = new Archive(store.collected(), Rule.of(gate.rule()), gate);
        archive.writeTo(store.published());
        archiveArtifacts();
        String digest = Digest.of(TextFiles.readBytes(store.published().resolve(Archive.CANDIDATES)));
        run.addOrReplaceAction(
                new BuildAction(run, new BenchmarkSummary(archive.assessment()), digest, store.collectedCount()));
        run.save();
        history.record(run.getNumber(), Instant.ofEpochMilli(run.getStartTimeInMillis()), archive.assessment());
        return archive.assessment();
    }

    private void archiveArtifacts() throws IOException {
        Map<String, String> artifacts = new LinkedHashMap<>();
        for (String name : List.of(Archive.RESULTS, Archive.CANDIDATES, Archive.APPLIED)) {
            artifacts.put("device-benchmark/" + name, name);
        }
        try {
            run.pickArtifactManager()
                    .archive(
                            new FilePath(store.published().toFile()),
                            new Launcher.LocalLauncher(listener),
                            BuildListenerAdapter.wrap(listener),
                            artifacts);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw (IOException) new InterruptedIOException("Archiving was interrupted").initCause(e);
        }
    }
}
