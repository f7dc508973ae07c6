package io.jenkins.plugins.devicebenchmark.core.conformance;

/**
 * Where a run's expectations came from.
 *
 * @param label for people, such as "fails.txt" or "build 12"
 */
public record Basis(Source source, String label) {
    public static final Basis NONE = new Basis(Source.NONE, "");

    /** A list of expected failures comes before a baseline. */
    public enum Source {
        NONE,
        LIST,
        BASELINE
    }

    public String words() {
        return switch (source) {
            case NONE -> "no baseline";
            case LIST -> "the expected failures in " + label;
            case BASELINE -> "the baseline, " + label;
        };
    }
}
