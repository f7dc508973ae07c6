package io.jenkins.plugins.devicebenchmark.runner.device;

/** The device stopped answering or went away in the middle of a call. Unlike other faults, recovery may mend it. */
public final class DeviceLost extends LabFault {
    private static final long serialVersionUID = 1L;

    public DeviceLost(String message) {
        super(message);
    }

    public DeviceLost(String message, Throwable cause) {
        super(message, cause);
    }
}
