package io.jenkins.plugins.devicebenchmark.core.options;

import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The options that choose and adjust the {@link Rule}, and say whose thresholds it judges by. */
public final class VerdictOptions {
    public static final Option<String> NAME = new Option<>(
                    "name",
                    Value.choice("NAME", List.of("calibrated", "classic")),
                    "Rule",
                    "calibrated (the default), or classic: the rule of the Java Device Test Suite.")
            .flagged("--rule");

    public static final Option<String> RERUNS = new Option<>(
            "reruns",
            Value.text("N"),
            "Reruns",
            "How many reruns confirm a failure. Default: 4, and one more each time the number of"
                    + " thresholds quadruples; none for classic.");

    public static final Option<String> REFERENCE_PROFILE = new Option<>(
            "referenceProfile",
            Value.text("PROFILE"),
            "Reference profile",
            "Judge every series by the thresholds of this profile, such as a reference device's.");

    public static final Option<List<String>> EXACT = new Option<>(
            "exact",
            Value.globs(),
            "Exact series",
            "The series that are free of noise, such as sizes and instruction counts; repeat it or use commas. One run"
                    + " decides, and any worsening fails.");

    public static final Option<String> REFERENCE_JOB = new Option<>("referenceJob", Value.text("JOB"), "Reference job");

    public static final Option<Boolean> TRUST_PULL_REQUESTS =
            new Option<>("trustPullRequests", Value.SWITCH, "Let pull requests loosen their gate");

    public static final Option<Map.Entry<String, String>> OPTIONS = new Option<>(
                    "options",
                    constants(Rule::of),
                    "Options of the rule",
                    "Change a constant of the rule, such as alpha=0.01. docs/verdict.md lists them.")
            .flagged("--set");

    public static final Option<String> GLOBAL_NAME = new Option<>("rule", NAME.value(), NAME.title());

    /** It takes keys that the rule no longer has: refusing one from Configuration as Code would keep Jenkins from starting. */
    public static final Option<Map.Entry<String, String>> GLOBAL_OPTIONS =
            new Option<>("ruleOptions", constants(Rule::stored), OPTIONS.title());

    public static final OptionSet OF_COMMAND = OptionSet.of(NAME, RERUNS, REFERENCE_PROFILE, EXACT, OPTIONS);
    public static final OptionSet OF_STEP =
            OptionSet.of(NAME, EXACT, REFERENCE_PROFILE, REFERENCE_JOB, OPTIONS, TRUST_PULL_REQUESTS);
    public static final OptionSet GLOBAL = OptionSet.of(GLOBAL_NAME, GLOBAL_OPTIONS);

    private VerdictOptions() {}

    /** What was given, by the keys of the rule. */
    public static Map<String, String> ofRule(Options given) {
        Map<String, String> options = given.map(GLOBAL_OPTIONS);
        options.putAll(given.map(OPTIONS));
        given.find(NAME).or(() -> given.find(GLOBAL_NAME)).ifPresent(name -> options.put(Rule.RULE, name));
        given.find(RERUNS).ifPresent(reruns -> options.put(Rule.RERUNS, reruns));
        given.find(REFERENCE_PROFILE).ifPresent(profile -> options.put(Rule.REFERENCE_PROFILE, profile));
        given.find(EXACT).ifPresent(patterns -> options.put(Rule.EXACT, String.join(",", patterns)));
        return options;
    }

    private static Value<Map.Entry<String, String>> constants(Function<Map<String, String>, Rule> check) {
        return Value.matching("KEY=VALUE", "(?s).*=.*", "KEY=VALUE, such as alpha=0.01")
                .map(text -> {
                    String[] parts = text.split("=", 2);
                    check.apply(Map.of(parts[0].strip(), parts[1]));
                    return Map.entry(parts[0].strip(), parts[1]);
                })
                .list();
    }
}
