package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** The manual's commands, tables and links. {@link ExamplesTest} runs its command lines. */
class ManualTest {
    private static final Pattern LINK = Pattern.compile("(?:]\\(|src=\")(?!http)([^)\"#]*)(?:#([^)]*))?[)\"]");

    @Test
    void shouldShowOnlyCommandsAndOptionsThatExist() throws IOException {
        CommandLine parser = Devbench.commandLine();
        List<List<String>> all = new ArrayList<>();
        for (Path page : Manual.pages()) {
            all.addAll(Manual.commands(page));
        }
        assertThat(all)
                .hasSizeGreaterThan(25)
                .allSatisfy(words -> assertThatCode(() -> parser.parseArgs(words.toArray(String[]::new)))
                        .doesNotThrowAnyException());
    }

    @Test
    void shouldListEveryCommand() throws IOException {
        List<String> commands = Devbench.commandLine().getSubcommands().values().stream()
                .filter(command -> !command.getCommandSpec().usageMessage().hidden())
                .map(CommandLine::getCommandName)
                .toList();
        ManualTable table = ManualTable.one("command-line.md", "Command");

        assertThat(table.names())
                .as("The table of commands in docs/command-line.md must name each command once")
                .containsExactlyInAnyOrderElementsOf(commands);
        assertThat(ManualTable.code(table.row("run").get(1)))
                .as("The row of run in docs/command-line.md must name each benchmark")
                .containsExactlyInAnyOrderElementsOf(
                        new CommandLine(RunGroup.class).getSubcommands().keySet());
    }

    @Test
    void shouldListTheExitStatusesThatTheHelpLists() throws IOException {
        List<String> statuses = Stream.of(
                        ExitStatus.OK, ExitStatus.REGRESSION, ExitStatus.BAD_INPUT, ExitStatus.INCOMPLETE)
                .map(String::valueOf)
                .toList();

        assertThat(Devbench.commandLine().getCommandSpec().usageMessage().exitCodeList())
                .containsOnlyKeys(statuses);
        assertThat(ManualTable.one("command-line.md", "Status").rows())
                .extracting(row -> row.get(0))
                .as("The table in docs/command-line.md must have a row for each constant of ExitStatus")
                .isEqualTo(statuses);
    }

    @Test
    void shouldListEveryOptionOfTheRuleWithItsDefault() throws IOException {
        assertThat(ManualTable.one("verdict.md", "Option").rows())
                .map(row -> (row.get(0) + " | " + row.get(1)).replace("`", ""))
                .as("The table of options in docs/verdict.md must have exactly these options and defaults")
                .containsExactlyInAnyOrderElementsOf(Rule.DEFAULT.options().entrySet().stream()
                        .map(option ->
                                option.getKey() + " | " + (option.getValue().isEmpty() ? "none" : option.getValue()))
                        .toList());
    }

    @Test
    void shouldLinkOnlyToFilesAndHeadingsThatExist() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : Manual.pages()) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || link.group(2) != null && !anchors(target).contains(link.group(2))) {
                    broken.add(page.getFileName() + ": " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
