package io.jenkins.plugins.devicebenchmark.agent;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import java.util.ArrayList;
import java.util.List;

/** The arguments of a runner command. An option that is not set is left out, so that defaults live in the runner alone. */
public final class Arguments {
    private final List<String> words;

    public Arguments(String... command) {
        words = new ArrayList<>(List.of(command));
    }

    public Arguments add(String option, @CheckForNull Object value) {
        if (value != null) {
            // Joined, so that a value that starts with a dash is not taken for an option.
            words.add(option + "=" + value);
        }
        return this;
    }

    public Arguments addEach(String option, List<String> values) {
        values.forEach(value -> add(option, value));
        return this;
    }

    public Arguments flag(String option, boolean set) {
        if (set) {
            words.add(option);
        }
        return this;
    }

    public List<String> toList() {
        return List.copyOf(words);
    }
}
