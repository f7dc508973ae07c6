package io.jenkins.plugins.devicebenchmark.android.tests.harness;

import android.os.Bundle;

/** The numbers among the arguments of {@code am instrument -e NAME VALUE}. */
final class Settings {
    /** All samples of a test travel in one Binder transaction. */
    private static final int MOST_ITERATIONS = 10_000;

    private static final int HOUR_MILLIS = 3_600_000;

    final int iterations;
    final int warmup;
    final int timeoutMillis;
    final int pauseMillis;

    Settings(Bundle arguments) {
        iterations = number(arguments, "iterations", 30, 1, MOST_ITERATIONS);
        warmup = number(arguments, "warmup", 3, 0, MOST_ITERATIONS);
        timeoutMillis = number(arguments, "timeoutMillis", 10_000, 1, HOUR_MILLIS);
        pauseMillis = number(arguments, "pauseMillis", 200, 0, HOUR_MILLIS);
    }

    private static int number(Bundle arguments, String name, int standard, int least, int most) {
        String text = arguments.getString(name, Integer.toString(standard));
        int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    name + " must be a whole number from " + least + " to " + most + ", not '" + text + "'.");
        }
        return value;
    }
}
