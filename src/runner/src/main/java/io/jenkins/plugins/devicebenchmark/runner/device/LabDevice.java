package io.jenkins.plugins.devicebenchmark.runner.device;

/** What the lab needs of a device beyond what benchmarks do. */
public interface LabDevice extends Device {
    /** {@code local} or {@code adb}. */
    String kind();

    /** Stops whatever {@link #run} started here, also in earlier runner processes, and returns once it is gone. */
    void stopProcesses() throws LabFault, InterruptedException;
}
