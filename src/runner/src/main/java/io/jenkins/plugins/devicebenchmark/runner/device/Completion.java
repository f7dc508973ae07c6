package io.jenkins.plugins.devicebenchmark.runner.device;

/**
 * How a program ended on a device that is still there.
 *
 * @param exitStatus 128 plus the signal for a crash; meaningless unless the program exited
 * @param errorTail the last few kilobytes of its standard error
 */
public record Completion(Ending ending, int exitStatus, String errorTail) {
    /** Whether the program ended by itself, or was stopped at one of its limits. */
    public enum Ending {
        EXITED,
        SILENT_TOO_LONG,
        RAN_TOO_LONG
    }

    public boolean succeeded() {
        return ending == Ending.EXITED && exitStatus == 0;
    }
}
