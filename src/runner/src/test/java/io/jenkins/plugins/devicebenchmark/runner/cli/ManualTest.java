package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.gl.TestGl;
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
import org.junit.jupiter.api.io.TempDir;

/** The manual's command lines and links. */
class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("devbench.root"));
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");
    private static final Pattern LINK = Pattern.compile("(?:]\\(|src=\")(?!http)([^)\"#]*)(?:#([^)]*))?[)\"]");

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.filter(Files::isRegularFile))
                    .toList();
        }
    }

    private static List<List<String>> commands(Path page) throws IOException {
        return Files.readString(page)
                .replace("\\\n", " ")
                .lines()
                .filter(line -> line.matches("(\\$ )?devbench .*"))
                .map(line -> WORD.matcher(line.replaceFirst("^(\\$ )?devbench ", ""))
                        .results()
                        .map(word -> word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3))
                        .takeWhile(word -> !word.matches("[#|>].*"))
                        .toList())
                .toList();
    }

    @Test
    void shouldShowOnlyCommandsAndOptionsThatExist() throws IOException {
        List<List<String>> all = new ArrayList<>();
        for (Path page : pages()) {
            all.addAll(commands(page));
        }
        assertThat(all)
                .hasSizeGreaterThan(25)
                .allSatisfy(words -> assertThatCode(
                                () -> Devbench.commandLine().parseArgs(words.toArray(String[]::new)))
                        .doesNotThrowAnyException());
    }

    @Test
    void shouldRunTheFirstExampleWithShorterRuns(@TempDir Path folder) throws IOException {
        TestGl.assumeMesa();
        for (List<String> words : commands(ROOT.resolve("docs/command-line.md")).subList(0, 5)) {
            List<Object> line = new ArrayList<>();
            words.forEach(word -> line.add(
                    !line.isEmpty() && word.matches("before|after|thresholds|report.html")
                            ? folder.resolve(word)
                            : word));
            if (words.get(0).equals("run")) {
                line.addAll(List.of("--duration", "0.4", "--warmup", "0"));
            }
            Cli call = Cli.run(line.toArray());
            // Runs this short may get any verdict.
            assertThat(call.status()).as(call.err()).isNotEqualTo(ExitStatus.BAD_INPUT);
        }
        assertThat(folder.resolve("report.html")).content().contains("unit-rate.mandelbrot", "data:image/png");
    }

    @Test
    void shouldLinkOnlyToFilesAndHeadingsThatExist() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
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
