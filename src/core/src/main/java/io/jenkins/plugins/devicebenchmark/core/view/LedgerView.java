package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.subject.SubjectStore;
import io.jenkins.plugins.devicebenchmark.core.threshold.Ledger;
import io.jenkins.plugins.devicebenchmark.core.threshold.LedgerEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The thresholds in force and the audit trail, in words. */
public final class LedgerView {
    private static final int NAMED_SERIES = 3;

    private final List<LedgerEntry> entries;
    private final Thresholds thresholds;
    private final SubjectStore subjects;

    public LedgerView(Ledger ledger) {
        entries = ledger.entries();
        thresholds = ledger.resolve(LedgerEntry.replay(entries));
        subjects = ledger.subjects();
    }

    /**
     * A threshold in force.
     *
     * @param subject the start of its digest; empty if it has none
     */
    public record InForce(SeriesKey key, String value, int runs, String subject, String edits, int entry)
            implements Listed {
        @Override
        public String state() {
            return edits.isEmpty() ? "approved" : "edited";
        }

        @Override
        public boolean noteworthy() {
            return false;
        }
    }

    /** An entry of the ledger. */
    public record Act(int number, String when, String who, String what, String why, Map<String, String> origins) {}

    public List<InForce> inForce() {
        Map<SeriesKey, Integer> lastEntry = new HashMap<>();
        entries.forEach(entry -> entry.changes().keySet().forEach(key -> lastEntry.put(key, entry.number())));
        return thresholds.all().stream()
                .sorted(Comparator.comparing(Threshold::key))
                .map(threshold -> new InForce(
                        threshold.key(),
                        level(threshold),
                        threshold.reference().runs().size(),
                        threshold.subject().map(Digest::abbreviate).orElse(""),
                        edits(threshold),
                        lastEntry.get(threshold.key())))
                .toList();
    }

    public Listing<InForce> listing() {
        return new Listing<>(inForce());
    }

    /** The subjects that the thresholds in force name. */
    public Table subjects() {
        return SubjectTable.of(thresholds.references(), subjects::describe);
    }

    /** A threshold's value, or that it has none. */
    static String level(Threshold threshold) {
        return threshold.hasRuns()
                ? Figures.quantity(
                        threshold.value(), threshold.reference().metric().unit())
                : "subject only";
    }

    /** Newest first. */
    public List<Act> trail() {
        return entries.stream()
                .sorted(Comparator.comparing(LedgerEntry::number).reversed())
                .map(entry -> new Act(
                        entry.number(),
                        Times.of(entry.signature().when()),
                        entry.signature().who(),
                        describe(entry),
                        entry.signature().why(),
                        entry.origins()))
                .toList();
    }

    public static String describe(LedgerEntry entry) {
        String verb =
                switch (entry.action()) {
                    case APPROVE -> "Approved";
                    case UPLOAD -> "Uploaded";
                    case EDIT -> "Edited";
                    case REVOKE -> "Revoked";
                    case REVERT -> "Reverted";
                };
        Set<SeriesKey> keys = entry.changes().keySet();
        String series = keys.size() > NAMED_SERIES
                ? keys.size() + " series"
                : keys.stream().map(SeriesKey::label).collect(Collectors.joining(", "));
        return (verb + " " + series + " " + entry.detail()).strip();
    }

    private static String edits(Threshold threshold) {
        Metric metric = threshold.reference().metric();
        List<String> edits = new ArrayList<>();
        if (threshold.scale() != 1) {
            edits.add(Figures.number(threshold.scale()) + " times the approved "
                    + Figures.quantity(threshold.reference().value(), metric.unit()));
        }
        threshold.margin().ifPresent(margin -> edits.add("margin " + Figures.margin(margin, metric.kind())));
        return String.join(", ", edits);
    }
}
