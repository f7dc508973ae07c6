package io.jenkins.plugins.devicebenchmark.core.model;

/** The decision on one series, worst first. */
public enum Verdict {
    FAIL,
    INCONCLUSIVE,
    NO_THRESHOLD,
    PASS
}
