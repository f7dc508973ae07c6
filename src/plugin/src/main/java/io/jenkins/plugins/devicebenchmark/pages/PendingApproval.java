package io.jenkins.plugins.devicebenchmark.pages;

import hudson.model.Job;
import io.jenkins.plugins.devicebenchmark.core.view.Waiting;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** A job whose newest results wait for a decision, or whose ledger cannot be read, which needs one as much. */
public record PendingApproval(Job<?, ?> job, Loaded<Waiting> waiting) {
    /** One small entry for each job, which goes when the job does. Counting then reads two small files a job. */
    private static final Map<Job<?, ?>, Known> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    private record Known(String revision, Optional<Waiting> waiting) {}

    /** Empty also if the current user could not approve it, or approving would change no verdict. */
    static Optional<PendingApproval> of(Job<?, ?> job) {
        JobStore store = new JobStore(job);
        if (!job.hasPermission(BenchmarkPermissions.APPROVE)
                || !store.history().exists()
                || store.approvalRefusal().isPresent()) {
            return Optional.empty();
        }
        Loaded<Waiting> waiting = Loaded.from(() -> store.referenceJob().isPresent()
                ? null
                : read(job, store)
                        .filter(found -> new BuildLinks(job).exists(found.build()))
                        .orElse(null));
        return waiting.getValue() == null && waiting.getError() == null
                ? Optional.empty()
                : Optional.of(new PendingApproval(job, waiting));
    }

    private static Optional<Waiting> read(Job<?, ?> job, JobStore store) throws IOException {
        String revision = store.history().revision() + " " + store.ledger().revision();
        Known known = KNOWN.get(job);
        if (known == null || !known.revision().equals(revision)) {
            known = new Known(revision, Waiting.in(store.history(), store.ledger()));
            KNOWN.put(job, known);
        }
        return known.waiting();
    }
}
