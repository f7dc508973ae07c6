package io.jenkins.plugins.devicebenchmark.core.threshold;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.core.subject.SubjectStore;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps a ledger's subjects in step with its entries. Use it under the ledger's lock. */
record ApprovedSubjects(Ledger ledger) {
    /** How many of the newest entries can be reverted with their subjects. Subjects are too large to keep for ever. */
    private static final int REVERSIBLE_ENTRIES = 5;

    /** @throws InputException if neither these candidates nor the ledger have the subject whole */
    void takeIn(String subject, List<Artifact> candidates) throws IOException {
        SubjectStore own = ledger.subjects();
        SubjectStore source = candidates.stream()
                .flatMap(artifact -> artifact.storeOf(subject).stream())
                .findFirst()
                .orElse(own);
        try {
            own.take(subject, source::read);
        } catch (InputException e) {
            throw new InputException(
                    "Nothing was approved. " + e.getMessage()
                            + " To use the runs without their subject, upload the build's candidates.json as a file.",
                    e);
        }
    }

    /** What an entry with these changes has to say about their subjects: the rest of its sentence, or nothing. */
    String note(Map<SeriesKey, Optional<Standing>> changes, List<Artifact> unwritten) {
        Map<SeriesKey, Standing> standings = new HashMap<>();
        changes.forEach((key, standing) -> standing.ifPresent(found -> standings.put(key, found)));
        Set<String> subjects;
        try {
            subjects = ledger.resolve(standings, unwritten).subjects();
        } catch (InputException damage) {
            // Every verdict names a damaged artifact.
            return "";
        }
        List<String> held = subjects.stream().filter(ledger.subjects()::holds).toList();
        List<String> lost = subjects.stream().filter(one -> !held.contains(one)).toList();
        return (held.isEmpty() ? "" : ", with " + named(held))
                + (lost.isEmpty() ? "" : ", without " + named(lost) + ", which the store lacks");
    }

    /** Deletes the subjects that no threshold needs, and that reverting a recent entry would not need either. */
    void tidy(List<LedgerEntry> entries) {
        if (!Files.isDirectory(ledger.subjects().folder())) {
            return;
        }
        try {
            Set<String> needed =
                    new HashSet<>(ledger.resolve(LedgerEntry.replay(entries)).subjects());
            for (int index = Math.max(0, entries.size() - REVERSIBLE_ENTRIES); index < entries.size(); index++) {
                Map<SeriesKey, Standing> replaced = LedgerEntry.replay(entries.subList(0, index));
                replaced.keySet().retainAll(entries.get(index).changes().keySet());
                needed.addAll(ledger.resolve(replaced).subjects());
            }
            ledger.subjects().retainOnly(needed);
        } catch (InputException | IOException ignored) {
            // The entry is in force all the same, and the next one tries again.
        }
    }

    private static String named(List<String> subjects) {
        return (subjects.size() == 1 ? "the subject " : "the subjects ")
                + Words.some(subjects.stream().map(Digest::abbreviate).toList());
    }
}
