package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.util.List;

/**
 * Devices that work side by side. Each is opened by the thread that uses it, so that one which is busy or dead holds up no other.
 *
 * @param release gives up what was taken for all of them together
 */
public record Benches(List<Opener> openers, Runnable release) implements AutoCloseable {
    public Benches {
        openers = List.copyOf(openers);
    }

    /** The way to one device. */
    @FunctionalInterface
    public interface Opener {
        ManagedBench open() throws LabFault, InterruptedException;
    }

    @Override
    public void close() {
        release.run();
    }
}
