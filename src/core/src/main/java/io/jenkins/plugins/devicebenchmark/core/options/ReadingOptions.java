package io.jenkins.plugins.devicebenchmark.core.options;

import io.jenkins.plugins.devicebenchmark.core.importer.Format;
import io.jenkins.plugins.devicebenchmark.core.importer.ImportOptions;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.stream.Stream;

/** How the results of other tools are read, wherever they come from. */
public final class ReadingOptions {
    public static final Option<String> FORMAT = new Option<>(
            "format",
            Value.choice(
                    "NAME", Stream.of(Format.values()).map(Format::toString).toList()),
            "Format",
            "Read every file as this, whatever it looks like: " + Words.choices(Format.class) + ".");

    public static final Option<String> HIGHER_IS_BETTER = new Option<>(
                    "higherIsBetter",
                    Value.text("GLOBS"),
                    "Higher is better for",
                    "The series for which higher is better, separated by commas.")
            .flagged("--higher");

    public static final Option<String> LOWER_IS_BETTER = new Option<>(
                    "lowerIsBetter",
                    Value.text("GLOBS"),
                    "Lower is better for",
                    "The series for which lower is better.")
            .flagged("--lower");

    public static final Option<String> EXCLUDE_SERIES = new Option<>(
                    "excludeSeries", Value.text("GLOBS"), "Series to leave out", "The series to leave out.")
            .flagged("--exclude");

    public static final OptionSet ALL = OptionSet.of(FORMAT, HIGHER_IS_BETTER, LOWER_IS_BETTER, EXCLUDE_SERIES);

    private ReadingOptions() {}

    /** @param profile null for the files' own */
    public static ImportOptions of(Options given, String profile) {
        return ImportOptions.of(
                        profile,
                        given.find(HIGHER_IS_BETTER).orElse(null),
                        given.find(LOWER_IS_BETTER).orElse(null),
                        given.find(EXCLUDE_SERIES).orElse(null))
                .withFormat(given.find(FORMAT).orElse(null));
    }
}
