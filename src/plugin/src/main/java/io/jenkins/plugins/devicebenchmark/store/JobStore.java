package io.jenkins.plugins.devicebenchmark.store;

import hudson.model.Job;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.threshold.Ledger;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a job keeps beside its builds, so that it outlives them and moves with the job. */
public final class JobStore {
    static final String FOLDER = "device-benchmark";

    private final Path folder;

    public JobStore(Job<?, ?> job) {
        folder = job.getRootDir().toPath().resolve(FOLDER);
    }

    public boolean exists() {
        return Files.isDirectory(folder);
    }

    public Ledger ledger() {
        return new Ledger(folder.resolve("thresholds"));
    }

    public History history() {
        return new History(folder.resolve("history"));
    }
}
