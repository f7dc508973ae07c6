package io.jenkins.plugins.devicebenchmark.core.threshold;

import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One act of an administrator.
 *
 * @param number its place in the ledger, from 1
 * @param detail what was done, in words
 * @param origins where each newly approved artifact came from, by digest
 * @param changes the new standing of each series that it touched; empty for one that no longer has a threshold
 */
public record LedgerEntry(
        int number,
        Action action,
        Signature signature,
        String detail,
        Map<String, String> origins,
        Map<SeriesKey, Optional<Standing>> changes) {
    /** The kinds of act. */
    public enum Action {
        APPROVE,
        UPLOAD,
        EDIT,
        REVOKE,
        REVERT
    }

    public LedgerEntry {
        origins = Collections.unmodifiableMap(new LinkedHashMap<>(origins));
        changes = Collections.unmodifiableMap(new LinkedHashMap<>(changes));
    }

    /** What is in force after these entries. */
    public static Map<SeriesKey, Standing> replay(List<LedgerEntry> entries) {
        Map<SeriesKey, Standing> standings = new LinkedHashMap<>();
        for (LedgerEntry entry : entries) {
            entry.changes.forEach((key, standing) -> standings.compute(key, (unused, old) -> standing.orElse(null)));
        }
        return standings;
    }
}
