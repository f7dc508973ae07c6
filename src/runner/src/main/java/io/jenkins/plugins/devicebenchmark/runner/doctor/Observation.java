package io.jenkins.plugins.devicebenchmark.runner.doctor;

import java.util.List;

/**
 * What one check of a device showed.
 *
 * @param detail a line for the table
 * @param output what the device printed, where that helps whoever reads the report
 */
public record Observation(String check, State state, String detail, List<String> output) {
    /** Without something that is {@code ABSENT} only an optional feature is lost. */
    public enum State {
        OK,
        ABSENT,
        FAILED
    }

    public Observation {
        output = List.copyOf(output);
    }

    static Observation of(String check, State state, String detail) {
        return new Observation(check, state, detail, List.of());
    }
}
