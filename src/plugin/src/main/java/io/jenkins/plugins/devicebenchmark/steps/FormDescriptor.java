package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.structs.describable.ArrayType;
import org.jenkinsci.plugins.structs.describable.CustomDescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.kohsuke.stapler.StaplerRequest2;

/** Lets the list arguments of a step be given as text with an item a line, as a form or a short Pipeline has them. */
public abstract class FormDescriptor extends StepDescriptor implements CustomDescribableModel {
    @Override
    public Step newInstance(@CheckForNull StaplerRequest2 request, @NonNull JSONObject form) throws FormException {
        for (String name : listArguments()) {
            if (form.opt(name) instanceof String text) {
                form.put(name, lines(text));
            }
        }
        return super.newInstance(request, form);
    }

    @NonNull
    @Override
    public Map<String, Object> customInstantiate(@NonNull Map<String, Object> arguments) {
        Map<String, Object> converted = new HashMap<>(arguments);
        for (String name : listArguments()) {
            converted.computeIfPresent(
                    name, (key, value) -> value instanceof CharSequence text ? lines(text.toString()) : value);
        }
        return converted;
    }

    /** A list as a form shows it. */
    public String asText(@CheckForNull List<String> items) {
        return items == null ? "" : String.join("\n", items);
    }

    private List<String> listArguments() {
        return DescribableModel.of(clazz).getParameters().stream()
                .filter(parameter -> parameter.getType() instanceof ArrayType)
                .map(DescribableParameter::getName)
                .toList();
    }

    private static List<String> lines(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }
}
