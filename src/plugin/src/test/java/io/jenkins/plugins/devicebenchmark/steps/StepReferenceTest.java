package io.jenkins.plugins.devicebenchmark.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import hudson.ExtensionList;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.core.export.JUnitXml;
import io.jenkins.plugins.devicebenchmark.core.export.Markdown;
import io.jenkins.plugins.devicebenchmark.core.options.Option;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.core.options.PublishOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Value;
import io.jenkins.plugins.devicebenchmark.core.options.VerdictOptions;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import io.jenkins.plugins.devicebenchmark.runner.cli.ManualTable;
import io.jenkins.plugins.devicebenchmark.store.BenchmarkSummary;
import io.jenkins.plugins.devicebenchmark.store.BisectionSummary;
import java.beans.Introspector;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.jenkinsci.plugins.scriptsecurity.sandbox.whitelists.Whitelisted;
import org.junit.jupiter.api.Test;
import org.kohsuke.stapler.DataBoundSetter;

/** Holds the tables of docs/steps.md to the declarations in {@code core.options}, and to what the steps return. */
class StepReferenceTest extends OneJenkins {
    private static final String PAGE = "steps.md";
    private static final String NUMBER = "-?\\d+(?:\\.\\d+)?";
    private static final Pattern RANGE = Pattern.compile(NUMBER + " to " + NUMBER);

    /** Fixed defaults that are not in the option's declaration. */
    private static final Map<Option<?>, String> DEFAULTS_ELSEWHERE = Map.of(
            VerdictOptions.NAME, Rule.DEFAULT.options().get(Rule.RULE),
            PublishOptions.JUNIT_FILE, PublishedRecords.FOLDER + JUnitXml.FILE_NAME,
            PublishOptions.MARKDOWN_FILE, PublishedRecords.FOLDER + Markdown.FILE_NAME);

    private final SoftAssertions softly = new SoftAssertions();

    @Test
    void shouldListExactlyTheArgumentsOfEachStepAsTheyAreDeclared() throws IOException {
        List<FormDescriptor> steps = ExtensionList.lookup(FormDescriptor.class);
        List<ManualTable> tables = ManualTable.all(PAGE, "Argument");
        softly.assertThat(tables)
                .filteredOn(table -> steps.stream().noneMatch(step -> describes(table, step)))
                .map(ManualTable::heading)
                .as("docs/steps.md: name these headings after a step, or say in describes() which steps they are for")
                .isEmpty();
        for (FormDescriptor step : steps) {
            ManualTable own = new ManualTable(
                    step.getFunctionName(),
                    tables.stream()
                            .filter(table -> describes(table, step))
                            .flatMap(table -> table.rows().stream())
                            .filter(row -> !excepts(row, step))
                            .toList());
            softly.assertThat(own.names())
                    .as(
                            "docs/steps.md: the tables for %s must have a row for each argument, and no other",
                            own.heading())
                    .containsExactlyInAnyOrderElementsOf(
                            step.options().options().stream().map(Option::name).toList());
            step.options().options().stream()
                    .filter(option -> own.names().contains(option.name()))
                    .forEach(option -> checkRow(step, option, own.row(option.name())));
        }
        softly.assertAll();
    }

    @Test
    void shouldListWhatTheStepsReturn() throws IOException {
        Map<String, Class<?>> types =
                Map.of("The summary", BenchmarkSummary.class, "bisectBenchmark", BisectionSummary.class);
        List<ManualTable> tables = ManualTable.all(PAGE, "Member");
        assertThat(tables).map(ManualTable::heading).containsExactlyInAnyOrderElementsOf(types.keySet());
        for (ManualTable table : tables) {
            Map<String, Class<?>> members = membersOf(types.get(table.heading()));
            softly.assertThat(table.names())
                    .as(
                            "docs/steps.md: the table under '%s' must have a row for each member, and no other",
                            table.heading())
                    .containsExactlyInAnyOrderElementsOf(members.keySet());
            for (String name : table.names()) {
                checkParts(
                        name,
                        table.row(name).get(1),
                        membersOf(members.getOrDefault(name, String.class)).keySet());
            }
        }
        softly.assertAll();
    }

    @Test
    void shouldListTheGlobalSettings() throws IOException {
        assertThat(ManualTable.one(PAGE, "Setting").names())
                .as("docs/steps.md: the table of global defaults must name each setting of BenchmarkDefaults")
                .containsExactlyInAnyOrderElementsOf(Stream.of(BenchmarkDefaults.class.getMethods())
                        .filter(method -> method.isAnnotationPresent(DataBoundSetter.class))
                        .map(setter ->
                                Introspector.decapitalize(setter.getName().replaceFirst("set", "")))
                        .toList());
    }

    private static boolean describes(ManualTable table, FormDescriptor step) {
        return switch (table.heading()) {
            case "Benchmarks" -> BenchmarkStep.class.isAssignableFrom(step.clazz);
            case "A control" -> PairedStep.class.isAssignableFrom(step.clazz);
            case "Reading results" ->
                step.clazz == PublishBenchmarksStep.class || step.clazz == CommandBenchmarkStep.class;
            default -> table.heading().equals(step.getFunctionName());
        };
    }

    private static boolean excepts(List<String> row, FormDescriptor step) {
        return row.get(2).matches(".*Not for .*`" + step.getFunctionName() + "`.*");
    }

    /** A member's own members stand in its row, or else on the page that the row links to. */
    private void checkParts(String member, String meaning, Set<String> parts) throws IOException {
        if (parts.isEmpty()) {
            return;
        }
        List<String> linked = found(Pattern.compile("[\\w-]+\\.md"), meaning);
        if (linked.isEmpty() || !ManualTable.code(meaning).isEmpty()) {
            softly.assertThat(ManualTable.code(meaning))
                    .as("docs/steps.md: the row of `%s` must name exactly its members", member)
                    .containsExactlyInAnyOrderElementsOf(parts);
        } else {
            String page = Files.readString(Jobs.root().resolve("docs").resolve(linked.get(0)));
            softly.assertThat(parts)
                    .filteredOn(part -> !page.contains("`" + part + "`"))
                    .as("docs/%s must name these members of the summary's `%s`", linked.get(0), member)
                    .isEmpty();
        }
    }

    private void checkRow(FormDescriptor step, Option<?> option, List<String> row) {
        String where = "docs/steps.md, `" + option.name() + "` of " + step.getFunctionName() + ": ";

        String regular = "--" + option.name().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
        softly.assertThat(found(Pattern.compile("`" + option.name() + "`( \\(.*?\\))?"), row.get(0)))
                .as(where + "write the first cell as expected")
                .containsExactly("`" + option.name() + "`"
                        + option.flag()
                                .filter(flag -> !flag.equals(regular))
                                .map(flag -> " (`" + flag + "`)")
                                .orElse(""));

        String cell = row.get(1);
        Optional<String> fixed = fixedDefault(step, option);
        if (fixed.isPresent()) {
            softly.assertThat(cell.replace("`", ""))
                    .as(where + "correct the default")
                    .isEqualTo(fixed.get());
        } else {
            softly.assertThat(cell)
                    .as(where + "no default is declared, so say in words what happens without it")
                    .doesNotMatch("`[^`]*`|true|false|required");
            softly.assertThat(numbersIn(cell))
                    .as(where + "give the default the numbers that the option's description has")
                    .isEqualTo(numbersIn(option.description().replaceFirst("(?s)^.*?(Default:|$)", "")));
        }

        if (option.value().shape() == Value.Shape.NUMBER) {
            String refusal = catchThrowable(() -> option.parse("x")).getMessage();
            softly.assertThat(found(RANGE, row.get(2)))
                    .as(where + "end the meaning with the limits in brackets")
                    .isEqualTo(found(RANGE, refusal));
        }
    }

    private static Optional<String> fixedDefault(FormDescriptor step, Option<?> option) {
        if (option.value().shape() == Value.Shape.SWITCH) {
            return Optional.of("false");
        }
        boolean required = step.options().constraints().stream()
                .anyMatch(constraint -> constraint.about().equals(List.of(option))
                        && constraint.objection().apply(Options.NONE).isPresent());
        return required
                ? Optional.of("required")
                : option.standardText().or(() -> Optional.ofNullable(DEFAULTS_ELSEWHERE.get(option)));
    }

    /** What the sandbox can read of a type, with each member's own type, or that of its items. */
    private static Map<String, Class<?>> membersOf(Class<?> type) {
        Map<String, Class<?>> members = new TreeMap<>();
        Stream.of(type.getMethods())
                .filter(method -> method.isAnnotationPresent(Whitelisted.class)
                        && method.getName().matches("(get|is)[A-Z].*"))
                .forEach(getter -> members.put(
                        Introspector.decapitalize(getter.getName().replaceFirst("get|is", "")), itemType(getter)));
        return members;
    }

    private static Class<?> itemType(Method getter) {
        return getter.getGenericReturnType() instanceof ParameterizedType list
                ? (Class<?>) list.getActualTypeArguments()[0]
                : getter.getReturnType();
    }

    private static List<String> numbersIn(String text) {
        return found(Pattern.compile(NUMBER), text);
    }

    private static List<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group).toList();
    }
}
