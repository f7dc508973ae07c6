package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import java.util.List;

/** One of the two subjects of a pair. */
public enum Side {
    CANDIDATE,
    CONTROL;

    public Side other() {
        return this == CANDIDATE ? CONTROL : CANDIDATE;
    }

    /** This side, and then the other. */
    public List<Side> first() {
        return List.of(this, other());
    }
}
