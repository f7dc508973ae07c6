package io.jenkins.plugins.devicebenchmark.steps;

import hudson.AbortException;
import hudson.model.Computer;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/** A short step on the controller, done off the Pipeline's thread. Doing it twice is harmless, so a restart repeats it. */
abstract class Background extends StepExecution {
    private static final long serialVersionUID = 1L;

    Background(StepContext context) {
        super(context);
    }

    abstract Object run(Run<?, ?> build, TaskListener listener) throws IOException, InterruptedException;

    /** Bad input is shown as its message, without a stack trace. */
    static Throwable forLog(Throwable failure) {
        return failure instanceof InputException ? new AbortException(failure.getMessage()) : failure;
    }

    @Override
    public boolean start() {
        onResume();
        return false;
    }

    @Override
    public void onResume() {
        Jenkins jenkins = Jenkins.get();
        Computer.threadPoolForRemoting.execute(() -> {
            try {
                getContext()
                        .onSuccess(run(getContext().get(Run.class), getContext().get(TaskListener.class)));
            } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
                if (!jenkins.isTerminating()) {
                    getContext().onFailure(forLog(e));
                }
            }
        });
    }
}
