package io.jenkins.plugins.devicebenchmark.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** People search the troubleshooting page for the words that they see, so it must quote the product as it is. */
class TroubleshootingTest {
    private static final Path ROOT = Path.of(System.getProperty("devbench.root"));
    private static final List<String> SOURCES =
            List.of("src/core/src/main/java", "src/runner/src/main/java", "src/plugin/src/main/java", "native-gl/src");

    private static final Pattern QUOTE = Pattern.compile("\"([^\"]+)\"");
    private static final Pattern JOINT = Pattern.compile("(?<!\\\\)\"\\s++\\+?\\s*+\"");
    private static final Pattern COMMENT = Pattern.compile("(?m)^ *+(/\\*|\\*|//).*");

    /** The page has messages in quotation marks, with three dots for whatever varies. */
    @Test
    void shouldQuoteOnlyWhatTheProductSays() throws IOException {
        List<String> fragments = QUOTE.matcher(Files.readString(ROOT.resolve("docs/troubleshooting.md")))
                .results()
                .map(MatchResult::group)
                .map(quote -> quote.substring(1, quote.length() - 1).replaceAll("\\s+", " "))
                .flatMap(quote -> Stream.of(quote.split("\\.\\.\\.")))
                .map(String::strip)
                .toList();
        String said = code();

        assertThat(fragments).hasSizeGreaterThan(30);
        assertThat(fragments.stream().filter(fragment -> !said.contains(fragment)))
                .as("quotations that are in no message")
                .isEmpty();
    }

    /** Without comments, and with the strings that span lines put together. */
    private static String code() throws IOException {
        StringBuilder all = new StringBuilder();
        for (String folder : SOURCES) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    all.append(JOINT.matcher(
                                    COMMENT.matcher(Files.readString(file)).replaceAll(""))
                            .replaceAll(""));
                }
            }
        }
        return all.toString();
    }
}
