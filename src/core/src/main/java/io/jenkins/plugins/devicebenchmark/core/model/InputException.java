package io.jenkins.plugins.devicebenchmark.core.model;

/** A file, argument or option that cannot be used. The message names the cause and the remedy, and is shown as it is. */
public class InputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
