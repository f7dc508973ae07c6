package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;

/** A bench with two subjects, between which it switches. Closing it leaves the device with the candidate. */
public interface Sides extends AutoCloseable {
    /**
     * Puts a side's files and apps in place. Call it within a launch, which is repeated if the device is lost.
     *
     * @return the bench with that side's library and variables
     * @throws ControlFault if the control cannot be had on this device
     */
    Bench switchTo(Side side) throws LabFault, InterruptedException;

    /** Whether both can run at once, which they can unless they differ in files or apps. */
    boolean coexist();

    @Override
    void close();
}
