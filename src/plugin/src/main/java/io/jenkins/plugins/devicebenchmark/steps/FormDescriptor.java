package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.model.TaskListener;
import io.jenkins.plugins.devicebenchmark.config.Fields;
import io.jenkins.plugins.devicebenchmark.config.OptionForm;
import io.jenkins.plugins.devicebenchmark.config.Refusal;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.options.Option;
import io.jenkins.plugins.devicebenchmark.core.options.OptionSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.structs.describable.CustomDescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.kohsuke.stapler.StaplerRequest2;

/** Binds the arguments of an {@link OptionStep}, from a Pipeline or a form, and refuses those that are wrong. */
public abstract class FormDescriptor extends StepDescriptor implements CustomDescribableModel, OptionForm {
    private final String function;
    private final String title;
    private final OptionSet options;

    FormDescriptor(String function, String title, OptionSet options) {
        this.function = function;
        this.title = title;
        this.options = options;
    }

    public static FormDescriptor of(Class<? extends OptionStep> step) {
        return (FormDescriptor) Jenkins.get().getDescriptorOrDie(step);
    }

    @Override
    public String getFunctionName() {
        return function;
    }

    @NonNull
    @Override
    public String getDisplayName() {
        return title;
    }

    @Override
    public OptionSet options() {
        return options;
    }

    /** Jenkins itself would only warn of a misspelt name, and cut 2.5 down to 2. Lists, which may
     * hold secrets, are checked when the step starts: only then is it known what a refusal must not quote. */
    @NonNull
    @Override
    public Map<String, Object> customInstantiate(@NonNull Map<String, Object> arguments) {
        return Refusal.guard(refusing(), Spelling.ARGUMENTS, () -> {
            for (String name : arguments.keySet()) {
                if (options.named(name).isEmpty()) {
                    throw new InputException("There is no argument '" + name + "'. The arguments are "
                            + options.options().stream().map(Option::name).collect(Collectors.joining(", ")) + ".");
                }
            }
            Fields fields = new Fields(arguments::get);
            List<Option<?>> lists =
                    options.options().stream().filter(Option::isList).toList();
            Map<String, Object> values = fields.values(options.without(lists));
            lists.stream()
                    .filter(list -> !fields.texts(list).isEmpty())
                    .forEach(list -> values.put(list.name(), fields.texts(list)));
            return values;
        });
    }

    @Override
    public Step newInstance(@CheckForNull StaplerRequest2 request, @NonNull JSONObject form) {
        return create(new Fields(form::opt), Spelling.TITLES);
    }

    /** @throws Refusal if one of the fields is wrong by itself */
    public Step create(Fields fields, Spelling spelling) {
        return DescribableModel.of(clazz)
                .instantiate(Refusal.guard(title + ": ", spelling, () -> fields.values(options)), TaskListener.NULL);
    }

    /** @throws Refusal if a freestyle job could not be built with these fields, whatever its variables hold */
    public void requireUsable(Fields fields) {
        Refusal.guard(title + ": ", Spelling.TITLES, () -> {
            fields.checkKnown(options);
            return null;
        });
    }

    /** @throws Refusal if an argument that is written out in a Pipeline is wrong by itself */
    void requireRight(String name, Object value) {
        Refusal.guard(refusing(), Spelling.ARGUMENTS, () -> new Fields(Map.of(name, value)::get).values(options));
    }

    /** The start of a message that refuses the step's arguments. */
    String refusing() {
        return function + " cannot use its arguments: ";
    }
}
