package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** Numbers as programs print them and people type them. Java's own parser would also take {@code 12d}, {@code NaN} and {@code 0x1p3}. */
public final class Decimal {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final int LONGEST = 400;

    private Decimal() {}

    /** Empty for anything that is no number or that is too large for a sample. */
    public static OptionalDouble parse(String text) {
        String number = text.strip();
        if (number.length() > LONGEST || !NUMBER.matcher(number).matches()) {
            return OptionalDouble.empty();
        }
        double value = Double.parseDouble(number);
        return Math.abs(value) <= Samples.LARGEST ? OptionalDouble.of(value) : OptionalDouble.empty();
    }
}
