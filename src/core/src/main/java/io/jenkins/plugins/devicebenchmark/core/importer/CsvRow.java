package io.jenkins.plugins.devicebenchmark.core.importer;

import io.jenkins.plugins.devicebenchmark.core.format.Limits;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One line of a CSV file that is not blank, without the empty cells at either end.
 *
 * @param line counted from one
 * @param indent how many empty cells came first
 */
record CsvRow(String source, int line, char separator, int indent, List<String> cells) {
    /** A comma may be a decimal mark, so it separates only where none of the others does. */
    private static final String SEPARATORS = ";\t|,";

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
    /** A spreadsheet's "#N/A" is a lost value, not a comment. */
    private static final Pattern COMMENT = Pattern.compile("#(?![A-Z/0]++[!?]?$)");
    /** Ctrl-Z ends the files of some DOS tools, and files that were joined have byte order marks inside. */
    private static final Pattern INVISIBLE = Pattern.compile("[\u001A\uFEFF\u200B]");

    private static final int LINES_IN_A_CELL = 20;

    CsvRow {
        cells = List.copyOf(cells);
    }

    /** Splits by the separator of the line with the most digits. */
    static List<CsvRow> split(String text, String source) {
        return split(text, source, separatorOfFullestLine(text));
    }

    private static char separatorOfFullestLine(String text) {
        String fullest = "";
        long most = -1;
        for (String line : (Iterable<String>) text.lines()::iterator) {
            long digits = line.chars().filter(Character::isDigit).count();
            if (digits > most) {
                most = digits;
                fullest = line;
            }
        }
        return separatorOf(QUOTED.matcher(fullest).replaceAll("").strip());
    }

    static List<CsvRow> split(String text, String source, char separator) {
        checkSize(text, source, String.valueOf(separator));
        List<CsvRow> rows = new ArrayList<>();
        List<String> lines = text.lines().toList();
        int first = 0;
        while (first < lines.size()) {
            int last = lastLineOfRow(lines, first, separator);
            of(source, first + 1, separator, String.join(" ", lines.subList(first, last + 1)))
                    .ifPresent(rows::add);
            first = last + 1;
        }
        return rows;
    }

    /** Before the separator is known, the most frequent counts. */
    static void checkSize(String text, String source) {
        checkSize(text, source, SEPARATORS);
    }

    /** Counts without cutting the text up, so that a refusal takes no more memory. */
    private static void checkSize(String text, String source, String separators) {
        int[] counts = new int[Byte.MAX_VALUE + 1];
        for (int at = 0; at < text.length(); at++) {
            counts[Math.min(text.charAt(at), Byte.MAX_VALUE)]++;
        }
        long cells = separators.chars().map(one -> counts[one]).max().orElseThrow();
        Limits.CELLS.check(cells + Math.max(counts['\n'], counts['\r']), source);
    }

    /** A quoted cell may have line breaks. A quote that nothing closes soon ends with its line. */
    private static int lastLineOfRow(List<String> lines, int first, char separator) {
        String line = lines.get(first);
        if (!hasOddQuotes(line) || !(line.startsWith("\"") || line.contains(separator + "\""))) {
            return first;
        }
        return IntStream.range(first + 1, Math.min(lines.size(), first + LINES_IN_A_CELL))
                .filter(index -> hasOddQuotes(lines.get(index)))
                .findFirst()
                .orElse(first);
    }

    private static boolean hasOddQuotes(String line) {
        return line.chars().filter(next -> next == '"').count() % 2 != 0;
    }

    /** Empty for a blank line or a comment. */
    static Optional<CsvRow> of(String source, int number, char separator, String text) {
        String line = INVISIBLE.matcher(text).replaceAll("");
        List<String> cells = separator == ' ' ? List.of(line.strip().split(" +")) : cells(line, separator);
        int from = 0;
        int to = cells.size();
        while (from < to && cells.get(from).isEmpty()) {
            from++;
        }
        while (from < to && cells.get(to - 1).isEmpty()) {
            to--;
        }
        return from == to || COMMENT.matcher(cells.get(from)).lookingAt()
                ? Optional.empty()
                : Optional.of(new CsvRow(source, number, separator, from, cells.subList(from, to)));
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
        boolean closed = false;
        for (char next : line.toCharArray()) {
            boolean doubled = next == '"' && closed;
            closed = next == '"' && quoted;
            if (doubled) {
                // Two quotes within quotes are one.
                cell.append(next);
                quoted = true;
            } else if (next == '"' && (quoted || cell.isEmpty())) {
                quoted = !quoted;
            } else if (next == separator && !quoted) {
                cells.add(cell.toString().strip());
                cell.setLength(0);
            } else if (!cell.isEmpty() || !Character.isSpaceChar(next)) {
                cell.append(Character.isSpaceChar(next) ? ' ' : next);
            }
        }
        cells.add(cell.toString().strip());
        return cells;
    }

    /** The cell in a column, counted from zero; empty text if the line has none there. */
    String at(int column) {
        return column < indent || column >= indent + cells.size() ? "" : cells.get(column - indent);
    }

    CsvRow only(int column) {
        return new CsvRow(source, line, separator, column, List.of(at(column)));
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
