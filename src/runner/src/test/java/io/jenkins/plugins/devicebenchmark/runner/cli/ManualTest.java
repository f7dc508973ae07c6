package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** The manual's options and links. {@link ExamplesTest} runs its command lines. */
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
