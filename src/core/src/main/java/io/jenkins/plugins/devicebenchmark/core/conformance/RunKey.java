package io.jenkins.plugins.devicebenchmark.core.conformance;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import java.util.Comparator;
import java.util.regex.Pattern;

/**
 * The identity of a conformance run. Shards with one key are merged.
 *
 * @param suite the name of the case list
 * @param profile the device's profile, with the backend if the job names one
 * @param part in words, which of the list's cases were asked for; empty for all
 */
public record RunKey(String suite, String profile, String part) implements Comparable<RunKey> {
    private static final Pattern FIT = Pattern.compile("\\P{Cc}{0,1000}");

    public RunKey {
        if (suite.isBlank()
                || profile.isBlank()
                || !FIT.matcher(suite + profile + part).matches()) {
            throw new IllegalArgumentException(
                    "A conformance run needs a name and a profile, of up to 1000 characters on one line");
        }
    }

    public RunKey whole() {
        return new RunKey(suite, profile, "");
    }

    public String title() {
        return part.isEmpty() ? suite : suite + " (" + part + ")";
    }

    public String label() {
        return title() + " on " + profile;
    }

    /** A token that is safe in addresses and file names. */
    public String id() {
        return Digest.of(suite + "\n" + profile + "\n" + part).substring(0, 20);
    }

    @Override
    public int compareTo(RunKey other) {
        return Comparator.comparing(RunKey::suite)
                .thenComparing(RunKey::part)
                .thenComparing(RunKey::profile)
                .compare(this, other);
    }
}
