package io.jenkins.plugins.devicebenchmark.steps;

import hudson.model.Result;
import jenkins.model.CauseOfInterruption;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;

/** Ends a build because of the lab. It is unstable, since red means slower and green means measured. */
public final class LabFaultCause extends CauseOfInterruption {
    private static final long serialVersionUID = 1L;

    private final String message;

    private LabFaultCause(String message) {
        this.message = message;
    }

    /** Not an abort, so {@code retry} and {@code catchError} treat it as any error. */
    public static FlowInterruptedException exception(String message) {
        return new FlowInterruptedException(Result.UNSTABLE, false, new LabFaultCause(message));
    }

    @Override
    public String getShortDescription() {
        return "Lab fault: " + message;
    }
}
