package io.jenkins.plugins.devicebenchmark.core.format;

/** Holds JSON to the {@link Limits} without building anything, so that a refusal takes no more memory than the text. */
final class JsonCensus {
    private static final int OBJECT = -2;
    private static final int MIXED_LIST = -1;

    /** For each open bracket what it is; for a list of nothing but numbers, how many it has so far. */
    private final int[] open = new int[Limits.NESTING.most() + 1];

    private int depth;
    private long samples;
    private long values;

    private JsonCensus() {
        open[0] = MIXED_LIST;
    }

    /** Text that is no JSON may pass or not: the parser refuses it anyway. */
    static void checkLimits(String text, String source) {
        JsonCensus census = new JsonCensus();
        census.scan(text, source);
        Limits.SAMPLES.check(census.samples, source);
        Limits.VALUES.check(census.values, source);
    }

    private void scan(String text, String source) {
        boolean valueIsNext = true;
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next == ']' || next == '}') {
                depth = Math.max(0, depth - 1);
                valueIsNext = false;
            } else if (next == ':' || next == ',') {
                valueIsNext = next == ':' || open[depth] != OBJECT;
            } else if (valueIsNext && next > ' ') {
                count(next);
                valueIsNext = next == '[';
            }
            if (next == '[' || next == '{') {
                Limits.NESTING.check(++depth, source);
                open[depth] = next == '[' ? 0 : OBJECT;
            }
            at = 1 + (next == '"' ? endOfString(text, at) : at);
        }
    }

    private void count(char first) {
        if (open[depth] >= 0 && (first == '-' || Character.isDigit(first))) {
            open[depth]++;
            samples++;
        } else {
            values += 1 + Math.max(0, open[depth]);
            open[depth] = Math.min(MIXED_LIST, open[depth]);
        }
    }

    private static int endOfString(String text, int start) {
        int at = start + 1;
        while (at < text.length() && text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return at;
    }
}
