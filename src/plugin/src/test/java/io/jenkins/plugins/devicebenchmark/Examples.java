package io.jenkins.plugins.devicebenchmark;

import io.jenkins.plugins.devicebenchmark.config.Fields;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.options.Constraint;
import io.jenkins.plugins.devicebenchmark.core.options.Option;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.core.options.Value;
import io.jenkins.plugins.devicebenchmark.steps.FormDescriptor;
import io.jenkins.plugins.devicebenchmark.steps.OptionStep;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Settings for tests of forms, and the examples in the reference of the steps. */
public final class Examples {
    /** An option gets the first of these that it takes. */
    private static final List<String> TEXTS =
            List.of("it's \"text\" <%d>", "K%d=it's", "--deqp-x=%d", "org.app%d", "1/%d", "cold", "alpha=0.0%d");

    private Examples() {}

    /** A step with every argument set, each to a value of its own. */
    public static <T extends OptionStep> T filled(Class<T> type) {
        return create(type, (before, after) -> true);
    }

    /** A step with as many arguments as go together. */
    public static <T extends OptionStep> T usable(Class<T> type) {
        List<Constraint> constraints = FormDescriptor.of(type).options().constraints();
        return create(
                type,
                (before, after) -> constraints.stream()
                        .allMatch(constraint ->
                                constraint.objection().apply(after).isEmpty()
                                        || constraint.objection().apply(before).isPresent()));
    }

    /** The code blocks of one language in docs/steps.md. */
    public static List<String> blocks(String language) throws IOException {
        return blocks("steps.md", language);
    }

    public static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Jobs.root().resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static <T extends OptionStep> T create(Class<T> type, BiPredicate<Options, Options> wanted) {
        FormDescriptor descriptor = FormDescriptor.of(type);
        Options given = Options.NONE;
        for (Option<?> option : descriptor.options().options()) {
            Options more = given.with(
                    new Options(Map.of(option, texts(option, given.texts().size() + 1))));
            given = wanted.test(given, more) ? more : given;
        }
        Map<String, Object> arguments = new HashMap<>();
        given.texts().forEach((option, texts) -> arguments.put(option.name(), texts));
        return type.cast(descriptor.create(new Fields(arguments::get), Spelling.ARGUMENTS));
    }

    private static List<String> texts(Option<?> option, int number) {
        return Stream.of(
                        option.value().choices(),
                        List.of("%d.5", "%d", "1").subList(0, option.value().shape() == Value.Shape.NUMBER ? 3 : 0),
                        TEXTS)
                .flatMap(List::stream)
                .map(text -> text.formatted(number))
                .filter(text -> takes(option, text))
                .limit(option.isList() ? 2 : 1)
                .toList();
    }

    private static boolean takes(Option<?> option, String text) {
        try {
            option.parse(text);
            return true;
        } catch (InputException e) {
            return false;
        }
    }
}
