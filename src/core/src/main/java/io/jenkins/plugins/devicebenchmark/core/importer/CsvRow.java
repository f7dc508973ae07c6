package io.jenkins.plugins.devicebenchmark.core.importer;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One line of a CSV file that is not blank, without the empty cells at either end.
 *
 * @param line counted from one
 * @param indent how many empty cells came first
 */
record CsvRow(String source, int line, char separator, int indent, List<String> cells) {
    /** A comma may be a decimal mark, so it separates only where none of the others does. */
    private static final String SEPARATORS = ";\t|,";

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");

    CsvRow {
        cells = List.copyOf(cells);
    }

    static List<CsvRow> split(String text, String source) {
        // Ctrl-Z ends the files of some DOS tools.
        List<String> lines = text.replace("\u001A", "").lines().toList();
        String fullest = lines.stream()
                .max(Comparator.comparingLong(
                        line -> line.chars().filter(Character::isDigit).count()))
                .orElse("");
        char separator = separatorOf(QUOTED.matcher(fullest).replaceAll("").strip());
        List<CsvRow> rows = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            List<String> cells = separator == ' ' ? List.of(line.strip().split(" +")) : cells(line, separator);
            int from = 0;
            int to = cells.size();
            while (from < to && cells.get(from).isEmpty()) {
                from++;
            }
            while (from < to && cells.get(to - 1).isEmpty()) {
                to--;
            }
            // A spreadsheet's "#N/A" is a lost value, not a comment.
            if (from < to && !cells.get(from).matches("#(?![A-Z/0]+[!?]?$).*")) {
                rows.add(new CsvRow(source, index + 1, separator, from, cells.subList(from, to)));
            }
        }
        return rows;
    }

    private static char separatorOf(String line) {
        return (char) SEPARATORS
                .chars()
                .filter(candidate -> line.indexOf(candidate) >= 0)
                .findFirst()
                .orElse(line.indexOf(' ') >= 0 ? ' ' : ',');
    }

    private static List<String> cells(String line, char separator) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (char next : line.toCharArray()) {
            if (next == '"') {
                quoted = !quoted;
            } else if (next == separator && !quoted) {
                cells.add(cell.toString().strip());
                cell.setLength(0);
            } else {
                cell.append(Character.isSpaceChar(next) ? ' ' : next);
            }
        }
        cells.add(cell.toString().strip());
        return cells;
    }

    CsvRow withoutFirstCell() {
        return new CsvRow(source, line, separator, indent + 1, cells.subList(1, cells.size()));
    }

    InputException invalid(String complaint) {
        return new InputException(source + ", line " + line + " " + complaint + ".");
    }

    InputException invalid(int cell, String complaint) {
        String text = cells.get(cell);
        return invalid("has '" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "' in column "
                + (indent + cell + 1) + ", " + complaint);
    }
}
