package io.jenkins.plugins.devicebenchmark.freestyle;

import hudson.AbortException;
import hudson.EnvVars;
import hudson.model.AbstractBuild;
import hudson.model.TaskListener;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.steps.Step;

/** Build variables in the text fields of a freestyle job, which has no script to put them there. */
final class Variables {
    /** These are for the device's shell, which has variables of its own. */
    private static final Set<String> SHELL_TEXT = Set.of("command", "controlCommand", "drive");

    private Variables() {}

    /** The environment, with parameters and the axes of a matrix project. */
    static EnvVars of(AbstractBuild<?, ?> build, TaskListener listener) throws IOException, InterruptedException {
        return build.getEnvironment(listener).overrideAll(build.getBuildVariables());
    }

    /** A copy of a step, with the variables in its arguments replaced. */
    @SuppressWarnings("unchecked") // The copy is made from the step's own class.
    static <T extends Step> T expand(T step, EnvVars variables) throws AbortException {
        DescribableModel<T> model = DescribableModel.of((Class<T>) step.getClass());
        Map<String, Object> arguments = new HashMap<>(model.uninstantiate2(step).getArguments());
        arguments.replaceAll((name, value) -> SHELL_TEXT.contains(name) ? value : expandValue(value, variables));
        try {
            return model.instantiate(arguments, TaskListener.NULL);
        } catch (IllegalArgumentException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new AbortException(step.getDescriptor().getDisplayName() + ": " + cause.getMessage());
        }
    }

    private static Object expandValue(Object value, EnvVars variables) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> expandValue(item, variables)).toList();
        }
        return value instanceof String text ? variables.expand(text) : value;
    }
}
