package io.jenkins.plugins.devicebenchmark.core.importer;

import io.jenkins.plugins.devicebenchmark.core.format.Limits;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Sampling;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import java.io.File;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** {@code NAME.csv} or {@code NAME.csv.gz}: one Unit Rate series, one run a line, one count for each 100 ms. */
final class RunsCsv {
    private static final Metric METRIC = Metric.unitRate("units/s", Sampling.STANDARD);
    private static final Pattern NAME = Pattern.compile("(.*\\S.*)\\.csv(\\.gz)?", Pattern.CASE_INSENSITIVE);
    /** A line this long that counts up by one is a row of column numbers, which spreadsheets and pandas write. */
    private static final int NUMBERED_HEADER = 10;

    private RunsCsv() {}

    static boolean describes(String path) {
        return NAME.matcher(fileName(path)).matches();
    }

    private static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
    }

    /**
     * @param source the file's path, whose last part names the series
     * @throws InputException naming the file and the line, if it is damaged or ambiguous
     */
    static Series parse(String text, String source) {
        String name = NAME.matcher(fileName(source)).replaceFirst("$1");
        List<CsvRow> rows = withoutHeadings(CsvRow.split(text, source));
        if (rows.isEmpty()) {
            throw new InputException(
                    source + " holds no runs. Write one run a line, as counts separated by commas, or a table"
                            + " with the heading name,value,unit.");
        }
        Limits.RUNS.check(rows.size(), source);
        if (rows.stream().allMatch(row -> row.cells().size() == 1)) {
            throw rows.get(0).invalid("has a single value. Write each run as one line of counts, not as a column");
        }
        CsvNumbers numbers = CsvNumbers.ofCounts(rows);
        List<Run> runs = rows.stream().map(row -> Run.of(numbers.parse(row))).toList();
        requireOneLength(rows);
        return Series.of(SeriesKey.of(SeriesKey.DEFAULT_PROFILE, name), METRIC).withRuns(runs);
    }

    /** Drops titles and column headings. Only lines before the first run can be that: later text is damage. */
    private static List<CsvRow> withoutHeadings(List<CsvRow> rows) {
        int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
        int first = 0;
        while (first < rows.size() && isHeading(rows.get(first), width)) {
            first++;
        }
        List<CsvRow> runs = rows.subList(first, rows.size());
        if (first == 0) {
            return runs;
        }
        // Under a heading that leaves the first column blank, that column numbers the rows.
        CsvRow heading = rows.get(first - 1);
        boolean indexed = runs.stream()
                .allMatch(row -> heading.indent() == row.indent() + 1
                        && heading.cells().size() + 1 == row.cells().size());
        return indexed ? runs.stream().map(CsvRow::withoutFirstCell).toList() : runs;
    }

    private static boolean isHeading(CsvRow row, int width) {
        List<String> cells = row.cells();
        long numeric = cells.stream().filter(CsvNumbers::looksNumeric).count();
        if (numeric < cells.size()) {
            // A damaged first run must not pass for a heading, and is told by its numbers or its repeated words.
            return numeric == 0 ? cells.stream().distinct().count() == cells.size() : cells.size() * 2 < width;
        }
        int start = "0".equals(cells.get(0)) ? 0 : 1;
        return cells.size() >= NUMBERED_HEADER
                && IntStream.range(0, cells.size()).allMatch(i -> cells.get(i).equals(Integer.toString(start + i)));
    }

    private static void requireOneLength(List<CsvRow> rows) {
        CsvRow first = rows.get(0);
        for (CsvRow row : rows) {
            if (row.cells().size() != first.cells().size()) {
                throw row.invalid("has " + row.cells().size() + " values, but line " + first.line() + " has "
                        + first.cells().size() + ". All runs must be equally long: complete or remove the odd one");
            }
        }
    }
}
