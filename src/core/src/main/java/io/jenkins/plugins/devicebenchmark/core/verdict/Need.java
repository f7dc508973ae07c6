package io.jenkins.plugins.devicebenchmark.core.verdict;

/** What must be measured next before a series can be decided. */
public enum Need {
    NOTHING,
    /** Another run at full length; with a control, one of each side. */
    RUN,
    /** Another short pair. */
    PAIR
}
