package io.jenkins.plugins.devicebenchmark.config;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.util.FormValidation;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.options.Option;
import io.jenkins.plugins.devicebenchmark.core.options.OptionSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** A descriptor whose form is drawn from a set of options, by the tag {@code options}, and checked by them as it is typed. */
public interface OptionForm {
    OptionSet options();

    /** Answers at {@code check/NAME}. */
    @POST
    default FormValidation doCheck(StaplerRequest2 request) {
        Option<?> option =
                options().named(request.getRestOfPath().replace("/", "")).orElseThrow(HttpResponses::notFound);
        Fields typed = new Fields(name -> request.getParameter(name.equals(option.name()) ? "value" : name));
        return Spelling.TITLES.during(() -> validate(option, typed));
    }

    /** Whether a field is right, by itself and together with the others. */
    default FormValidation validate(Option<?> option, Fields typed) {
        OptionSet around = options().around(option);
        // A mistake within another field is shown beside that one.
        return objection(() -> typed.values(OptionSet.of(option)))
                .or(() -> objection(() -> typed.values(around)).isPresent()
                        ? Optional.empty()
                        : objection(() -> typed.checkKnown(around)))
                .map(FormValidation::error)
                .orElse(FormValidation.ok());
    }

    /** The other fields whose change has a field checked again. */
    default String dependsOn(Option<?> option) {
        return options().around(option).options().stream()
                .skip(1)
                .map(Option::name)
                .collect(Collectors.joining(" "));
    }

    /** @param holder null in the form of something new */
    default String shown(@CheckForNull Object holder, Option<?> option) {
        return holder == null ? "" : String.join("\n", Fields.of(holder).texts(option));
    }

    /** A stored value that is none of the choices, such as a variable, must outlive the form. */
    default List<String> menu(@CheckForNull Object holder, Option<?> option) {
        return Stream.concat(option.value().choices().stream(), Stream.of(shown(holder, option)))
                .filter(choice -> !choice.isEmpty())
                .distinct()
                .toList();
    }

    /** @return null for the page beside the form's own class */
    @CheckForNull
    default String helpOf(Option<?> option) {
        return null;
    }

    private static Optional<String> objection(Runnable check) {
        try {
            check.run();
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(e.getMessage());
        }
    }
}
