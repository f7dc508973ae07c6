package io.jenkins.plugins.devicebenchmark.core.model;

/** Which way a series improves. */
public enum Direction {
    HIGHER,
    LOWER
}
