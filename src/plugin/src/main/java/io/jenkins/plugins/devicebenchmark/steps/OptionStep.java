package io.jenkins.plugins.devicebenchmark.steps;

import hudson.AbortException;
import io.jenkins.plugins.devicebenchmark.agent.BuildSecrets;
import io.jenkins.plugins.devicebenchmark.agent.RunnerCall;
import io.jenkins.plugins.devicebenchmark.config.Fields;
import io.jenkins.plugins.devicebenchmark.config.Refusal;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import java.io.IOException;
import java.io.Serializable;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/** A step whose arguments are a set of options of core. It has a public field for each, by which Jenkins binds and stores it. */
public abstract class OptionStep extends Step implements Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public final FormDescriptor getDescriptor() {
        return (FormDescriptor) super.getDescriptor();
    }

    /** @throws Refusal if the arguments are wrong */
    public final Options given() {
        FormDescriptor descriptor = getDescriptor();
        return Refusal.guard(
                descriptor.refusing(), Spelling.ARGUMENTS, () -> Fields.of(this).check(descriptor.options()));
    }

    @Override
    public final StepExecution start(StepContext context) throws IOException, InterruptedException {
        Refusal.concealing(BuildSecrets.of(context), this::given);
        return execution(context);
    }

    abstract StepExecution execution(StepContext context) throws IOException, InterruptedException;

    /** The error of this step when its runner has refused what only the agent can check, such as a file. */
    public final AbortException refusal(RunnerCall call) throws IOException, InterruptedException {
        return new AbortException(getDescriptor().refusing() + call.refusal().orElse("the log above says why."));
    }
}
