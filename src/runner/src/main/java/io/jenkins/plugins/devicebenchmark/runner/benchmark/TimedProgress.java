package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.time.Duration;

/** Progress that knows how much work lies ahead, and so how much time is left. */
public interface TimedProgress extends Progress {
    /**
     * Begins a launch.
     *
     * @param expected how long it should take
     * @param afterwards how long the launches that are planned after it should take
     */
    void begin(String what, Duration expected, Duration afterwards);

    /** Ends the launch that was begun. */
    void end();
}
