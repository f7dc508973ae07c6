package io.jenkins.plugins.devicebenchmark.core.conformance;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Every {@code count}th case of a list from the {@code index}th on, both from 1: a fraction of the list, or a shard. */
public record Slice(int index, int count) {
    public static final Slice WHOLE = new Slice(1, 1);

    private static final Pattern FORM = Pattern.compile("(?:(\\d{1,6})\\s*/\\s*)?(\\d{1,6})");

    public Slice {
        if (index < 1 || index > count) {
            throw new IllegalArgumentException("There is no part " + index + " of " + count);
        }
    }

    /**
     * @param text such as {@code 2/4}
     * @param bare whether {@code 4} may stand for {@code 1/4}
     */
    public static Slice parse(String option, String text, boolean bare) {
        Matcher parts = FORM.matcher(text.strip());
        if (parts.matches() && (bare || parts.group(1) != null)) {
            int index = parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1));
            int count = Integer.parseInt(parts.group(2));
            if (index >= 1 && index <= count) {
                return new Slice(index, count);
            }
        }
        throw new InputException(option + " '" + text + "' cannot be used. Write K/N with K from 1 to N, such as 2/4.");
    }

    public List<String> of(List<String> names) {
        return IntStream.iterate(index - 1, at -> at < names.size(), at -> at + count)
                .mapToObj(names::get)
                .toList();
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
