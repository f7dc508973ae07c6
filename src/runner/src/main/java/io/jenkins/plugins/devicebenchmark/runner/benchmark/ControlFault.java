package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;

/** The control is missing, damaged or unfit. It says nothing about the candidate, or about the device. */
public final class ControlFault extends LabFault {
    private static final long serialVersionUID = 1L;

    public ControlFault(String message) {
        super(message);
    }

    public ControlFault(String message, Throwable cause) {
        super(message, cause);
    }
}
