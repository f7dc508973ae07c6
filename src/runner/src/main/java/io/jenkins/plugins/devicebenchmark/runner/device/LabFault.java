package io.jenkins.plugins.devicebenchmark.runner.device;

/** The device was hot, lost or unfit. Never a pass and never a regression. The message says what to do. */
public class LabFault extends Exception {
    private static final long serialVersionUID = 1L;

    public LabFault(String message) {
        super(message);
    }

    public LabFault(String message, Throwable cause) {
        super(message, cause);
    }
}
