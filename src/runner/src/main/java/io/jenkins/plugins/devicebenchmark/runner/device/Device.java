package io.jenkins.plugins.devicebenchmark.runner.device;

import java.nio.file.Path;
import java.util.function.Consumer;

/** Something that runs programs: the agent itself, or a device behind ADB. Every call has a deadline. */
public interface Device {
    String serial();

    Platform platform();

    /** An existing folder on the device for our files, from which programs may be executed. */
    String workDirectory();

    /**
     * Runs a program and hands over each whole line of its standard output as it comes. Its standard input stays open,
     * with nothing written, for as long as the host is there. When a limit passes or the thread is interrupted, the
     * program and its children are stopped. Several threads may call this at once.
     *
     * @throws LabFault if the device was lost; a crash or hang of the program alone is a {@link Completion}
     */
    Completion run(Command command, Consumer<String> output) throws LabFault, InterruptedException;

    /** Copies a file to the device with its executable bit, creating folders, unless the same bytes are there. */
    void push(Path local, String remote) throws LabFault, InterruptedException;

    /** As {@link #push}, in one round trip: the file is not compared first, and a loss may leave half of it. */
    default void overwrite(Path local, String remote) throws LabFault, InterruptedException {
        push(local, remote);
    }

    /** Copies a file from the device. On failure no partial or older file is left at {@code local}. */
    void pull(String remote, Path local) throws LabFault, InterruptedException;
}
