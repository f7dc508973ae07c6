package io.jenkins.plugins.devicebenchmark.config;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the rule as a step or the global configuration spells it. */
public final class RuleSettings {
    private RuleSettings() {}

    /**
     * The options that were given, by their keys.
     *
     * @param options each as {@code KEY=VALUE}
     */
    public static Map<String, String> given(@CheckForNull String name, List<String> options) {
        Map<String, String> given = new LinkedHashMap<>();
        if (name != null) {
            given.put(Rule.RULE, name);
        }
        for (String option : options) {
            String[] parts = option.split("=", 2);
            if (parts.length < 2) {
                throw new InputException(
                        "The rule option '" + option + "' has no value. Write KEY=VALUE, such as alpha=0.01.");
            }
            given.put(parts[0].strip(), parts[1]);
        }
        return given;
    }
}
