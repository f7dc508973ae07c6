package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.List;

/** Series as short lines, so that a test can state all that a reader found. */
public final class Seen {
    private Seen() {}

    public static List<String> lines(List<Series> all) {
        return all.stream().map(Seen::line).toList();
    }

    private static String line(Series series) {
        String measured = series.value().isEmpty()
                ? ""
                : " = " + JsonText.number(series.value().getAsDouble()) + " "
                        + series.metric().unit() + " "
                        + Words.of(series.metric().better());
        return series.key().label()
                + measured
                + series.problem()
                        .map(problem -> " !" + Words.of(problem.cause()))
                        .orElse("");
    }
}
