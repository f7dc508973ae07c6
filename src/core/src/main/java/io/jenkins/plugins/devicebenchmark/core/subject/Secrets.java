package io.jenkins.plugins.devicebenchmark.core.subject;

import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The variables whose values must not be stored: those that were declared, and those whose names look like it. */
public final class Secrets {
    /** Whole words where a part would catch ordinary settings, such as MAX_TOKENS, MONKEY_SEED or KEY_SIZE. */
    private static final Pattern LOOK = Pattern.compile(
            "PASSW(OR)?D|PASSPHRASE|SECRET|CREDENTIAL|TOKEN(?![A-Z])"
                    + "|(API|ACCESS|PRIVATE|SSH|SIGNING)[_.]?KEY|(?<![A-Z])(KEY|PSW|AUTH)$",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern PASSWORD = Pattern.compile("PASS[WP]|PSW$", Pattern.CASE_INSENSITIVE);

    /** A shorter value, such as that of USE_TOKEN=1, is a setting, and occurs in other text by chance. */
    private static final int SHORTEST_GUESSED = 6;

    /** The facts that hold a user's command. A short secret would garble the others, which never hold one. */
    private static final Set<String> COMMAND_FACTS = Set.of("command", "drive");

    private final Set<String> declared;
    private final Map<String, String> nameByValue = new HashMap<>();
    private final Pattern values;

    /** @param environment has the values, among other variables */
    public Secrets(Set<String> declared, Map<String, String> environment) {
        this.declared = Set.copyOf(declared);
        new TreeMap<>(environment).forEach((name, value) -> {
            if (includes(name, value) && value.length() >= (declared.contains(name) ? 1 : SHORTEST_GUESSED)) {
                nameByValue.merge(value, name, (first, later) -> declared.contains(later) ? later : first);
            }
        });
        values = Pattern.compile(nameByValue.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.collectingAndThen(Collectors.joining("|"), any -> any.isEmpty() ? "(?!)" : any)));
    }

    public static boolean looksSecret(String name) {
        return LOOK.matcher(name).find();
    }

    /** A setting that was taken for a secret would be the same on both sides of a pair, whatever was approved. */
    public boolean includes(String name, String value) {
        return declared.contains(name)
                || looksSecret(name)
                        && (value.length() >= SHORTEST_GUESSED
                                || PASSWORD.matcher(name).find());
    }

    /** For people: the text with <code>${NAME}</code> in the place of each secret's value. */
    public String mask(String text) {
        return template(text).fill(name -> "${" + name + "}");
    }

    /** Without secrets in its commands, or in what a failed program printed. */
    public Series mask(Series series) {
        Map<String, String> commands = new HashMap<>(series.facts());
        commands.keySet().retainAll(COMMAND_FACTS);
        commands.replaceAll((name, line) -> mask(line));
        Series masked = series.withFacts(commands);
        return series.problem()
                .map(problem -> masked.withProblem(new Problem(problem.cause(), mask(problem.message()))))
                .orElse(masked);
    }

    /** Only those that were declared, for what must not depend on whatever else an environment holds. */
    public Secrets declaredOnly() {
        Map<String, String> known = new HashMap<>();
        nameByValue.forEach((value, name) -> known.put(name, value));
        known.keySet().retainAll(declared);
        return new Secrets(declared, known);
    }

    Optional<String> declaredNameOf(String value) {
        return Optional.ofNullable(nameByValue.get(value)).filter(declared::contains);
    }

    Template template(String text) {
        List<Template.Part> parts = new ArrayList<>();
        int end = 0;
        for (Matcher found = values.matcher(text); found.find(); end = found.end()) {
            parts.add(new Template.Part(text.substring(end, found.start()), false));
            parts.add(new Template.Part(nameByValue.get(found.group()), true));
        }
        parts.add(new Template.Part(text.substring(end), false));
        return new Template(parts);
    }
}
