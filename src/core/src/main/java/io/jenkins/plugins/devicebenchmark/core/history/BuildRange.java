package io.jenkins.plugins.devicebenchmark.core.history;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;

/**
 * The builds that a trend covers: the newest {@code count} of those numbered {@code from} to {@code to}.
 */
public record BuildRange(int from, int to, int count) {
    /** Bounds the memory that one trend takes. Older builds are reached with {@code to}. */
    public static final int MOST_BUILDS = 10_000;

    public static final BuildRange DEFAULT = latest(50);

    public BuildRange {
        if (from > to) {
            throw new InputException("The range starts at build " + from + " and ends at build " + to
                    + ". Give the earlier build first.");
        }
        count = Math.min(count, MOST_BUILDS);
    }

    public static BuildRange latest(int count) {
        return new BuildRange(1, Integer.MAX_VALUE, count);
    }

    /** Reads what a person typed. Any part may be blank, and the count may be {@code all}. */
    public static BuildRange parse(String count, String from, String to) {
        int usual = from.isBlank() ? DEFAULT.count : MOST_BUILDS;
        return new BuildRange(
                number("from", from, 1),
                number("to", to, Integer.MAX_VALUE),
                "all".equals(count) ? MOST_BUILDS : number("builds", count, usual));
    }

    /** The same range as the query of an address. */
    public String query() {
        return "builds=" + count + (from > 1 ? "&from=" + from : "") + (endsAtLatest() ? "" : "&to=" + to);
    }

    boolean endsAtLatest() {
        return to == Integer.MAX_VALUE;
    }

    boolean includes(int build) {
        return build >= from && build <= to;
    }

    private static int number(String name, String text, int whenBlank) {
        if (text.isBlank()) {
            return whenBlank;
        }
        if (!text.strip().matches("#?[1-9]\\d{0,8}")) {
            throw new InputException("'" + name + "' is '" + text + "'. Give a whole number from 1, such as 50.");
        }
        return Integer.parseInt(text.strip().replace("#", ""));
    }
}
