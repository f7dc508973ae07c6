package io.jenkins.plugins.devicebenchmark.freestyle;

import hudson.EnvVars;
import hudson.model.AbstractBuild;
import hudson.model.TaskListener;
import io.jenkins.plugins.devicebenchmark.agent.BuildSecrets;
import io.jenkins.plugins.devicebenchmark.config.Fields;
import io.jenkins.plugins.devicebenchmark.config.Refusal;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.steps.FormDescriptor;
import io.jenkins.plugins.devicebenchmark.steps.OptionStep;
import java.io.IOException;

/** Build variables in the text fields of a freestyle job, which has no script to put them there. */
final class Variables {

    private Variables() {}

    /** The environment, with parameters and the axes of a matrix project. */
    static EnvVars of(AbstractBuild<?, ?> build, TaskListener listener) throws IOException, InterruptedException {
        return build.getEnvironment(listener).overrideAll(build.getBuildVariables());
    }

    /** A copy of a step, with the variables in its arguments replaced. Commands are left to the device's shell. */
    static <T extends OptionStep> T expand(T step, AbstractBuild<?, ?> build, EnvVars variables) {
        return Refusal.concealing(BuildSecrets.of(build, variables), () -> expand(step, variables));
    }

    @SuppressWarnings("unchecked") // The copy is made from the step's own class.
    private static <T extends OptionStep> T expand(T step, EnvVars variables) {
        FormDescriptor descriptor = step.getDescriptor();
        T copy = (T)
                descriptor.create(Fields.of(step).expanded(descriptor.options(), variables::expand), Spelling.TITLES);
        copy.given();
        return copy;
    }

    /** Says what is wrong with a step's arguments, as far as that is known before the build takes a device. */
    static boolean usable(OptionStep step, TaskListener listener) {
        try {
            step.getDescriptor().requireUsable(Fields.of(step));
            return true;
        } catch (Refusal e) {
            listener.error(e.getMessage());
            return false;
        }
    }
}
