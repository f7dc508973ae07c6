package io.jenkins.plugins.devicebenchmark.runner.device;

/** Tells the person who is waiting what is going on. */
public interface Progress {
    /** Shows a line at once. */
    void say(String line);

    /** Reports how much of the current launch is done, from 0 to 1. May be called often. */
    default void advance(double fraction) {}
}
