package io.jenkins.plugins.devicebenchmark.runner;

import org.junit.jupiter.api.Assumptions;

/** Skips a test that lacks a system package, unless the whole suite is required to run. */
public final class Prerequisite {
    private Prerequisite() {}

    public static void assume(boolean present, String what) {
        String message = "This test needs " + what + ". bin/test installs it.";
        if (!present && Boolean.getBoolean("devbench.requireAll")) {
            throw new AssertionError(message);
        }
        Assumptions.assumeTrue(present, message);
    }
}
