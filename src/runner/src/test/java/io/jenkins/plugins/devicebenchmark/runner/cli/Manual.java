package io.jenkins.plugins.devicebenchmark.runner.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under docs. */
public final class Manual {
    public static final Path ROOT = Path.of(System.getProperty("devbench.root"));

    private static final Pattern CALL = Pattern.compile("(\\$ )?(bin/)?devbench ");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    private Manual() {}

    public static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CONTRIBUTING.md")),
                            docs.filter(Files::isRegularFile).sorted())
                    .toList();
        }
    }

    /** The arguments of each line that calls devbench, but for those in a block of plain text, which shows output. */
    static List<List<String>> commands(Path page) throws IOException {
        return Files.readString(page)
                .replaceAll("(?s)```text\n.*?```", "")
                .replace("\\\n", " ")
                .lines()
                .map(String::strip)
                .filter(line -> CALL.matcher(line).lookingAt())
                .map(line -> WORD.matcher(CALL.matcher(line).replaceFirst(""))
                        .results()
                        .map(word -> word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3))
                        .takeWhile(word -> !word.matches("[#|>].*"))
                        .toList())
                .toList();
    }
}
