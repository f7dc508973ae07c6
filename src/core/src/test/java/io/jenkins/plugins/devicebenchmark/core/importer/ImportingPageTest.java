package io.jenkins.plugins.devicebenchmark.core.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds docs/importing.md to the readers. */
class ImportingPageTest {
    private static final Pattern FIRST_CELL = Pattern.compile("(?m)^\\| `([^`]+)` \\|");

    @Test
    void shouldNameExactlyTheReadersInItsTableOfFormats() throws IOException {
        Stream<String> named =
                FIRST_CELL.matcher(between("\n## Formats\n", "\n## ")).results().map(row -> row.group(1));

        assertThat(named)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Format.values()).map(Format::toString).toList());
    }

    @Test
    void shouldReadItsPlainExamples() throws IOException {
        assertThat(Imports.seen(between("```csv\n", "```")))
                .containsExactly(
                        "decode (size=10) = 4.5 ms lower",
                        "decode (size=100) = 38.2 ms lower",
                        "accuracy = 0.93  higher");
        assertThat(Imports.seen(between("```json\n", "```")))
                .containsExactly("apk size = 5120 KiB lower", "decode (size=10) = 4.5 ms lower");
    }

    private static String between(String start, String end) throws IOException {
        String page = Files.readString(Path.of(System.getProperty("devbench.root"), "docs", "importing.md"));
        return page.split(start)[1].split(end)[0];
    }
}
