package io.jenkins.plugins.devicebenchmark.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table in a page of the manual.
 *
 * @param heading the nearest one above it, as plain text
 */
public record ManualTable(String heading, List<List<String>> rows) {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    /** The tables of a page under docs whose first column has this title. */
    public static List<ManualTable> all(String page, String column) throws IOException {
        List<ManualTable> tables = new ArrayList<>();
        String heading = "";
        for (String paragraph :
                Files.readString(Manual.ROOT.resolve("docs").resolve(page)).split("\n\n+")) {
            if (paragraph.startsWith("#")) {
                heading = paragraph.replaceAll("[#`]", "").strip();
            } else if (paragraph.startsWith("| " + column + " |")) {
                tables.add(new ManualTable(
                        heading,
                        paragraph.lines().skip(2).map(ManualTable::cells).toList()));
            }
        }
        return tables;
    }

    public static ManualTable one(String page, String column) throws IOException {
        List<ManualTable> tables = all(page, column);
        assertThat(tables)
                .as("docs/%s must have one table whose first column is '%s'", page, column)
                .hasSize(1);
        return tables.get(0);
    }

    /** Whatever stands between backticks. */
    public static List<String> code(String text) {
        return CODE.matcher(text).results().map(span -> span.group(1)).toList();
    }

    /** The names in a row's first cell, which may be several, without the flags beside them. */
    public static List<String> namesIn(List<String> row) {
        return code(row.get(0)).stream().filter(name -> !name.startsWith("--")).toList();
    }

    public List<String> names() {
        return rows.stream().flatMap(row -> namesIn(row).stream()).toList();
    }

    public List<String> row(String name) {
        return rows.stream()
                .filter(row -> namesIn(row).contains(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Add a row for `" + name + "` under the heading " + heading));
    }

    private static List<String> cells(String line) {
        return Stream.of(line.split("(?<!\\\\)\\|")).skip(1).map(String::strip).toList();
    }
}
