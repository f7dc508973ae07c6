package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Decimal;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.math.BigDecimal;
import java.util.OptionalDouble;
import java.util.Set;

/** The numbers in the rules, each an option of {@link Rule}. docs/verdict.md explains them. */
enum Constant {
    ALPHA("alpha", 0.05, 1e-9, 0.5),
    MIN_SAMPLES("minSamples", 4, 1, 1e6),
    CLOSE_MEAN("closeMean", 1, 0, 99),
    CLOSE_VARIANCE("closeVariance", 2, 1, 1e6),
    SLOWEST_REFERENCE("slowestReference", 7, 0, 99),
    BASE_MARGIN("baseMargin", 1.5, 0, 99),
    SPREAD_FACTOR("spreadFactor", 0.5, 0, 100),
    SINGLE_RUN_MARGIN("singleRunMargin", 5, 0, 99),
    MAX_MARGIN("maxMargin", 25, 0, 99),
    BLOCK_SECONDS("blockSeconds", 1, 0.001, 3600),
    MIN_BLOCKS("minBlocks", 10, 1, 1e6),
    MIN_BLOCK_UNITS("minBlockUnits", 5, 0, 1e6),
    PEAK_UNITS("peakUnits", 100, 0, 1e18),
    MEAN_GUARD("meanGuard", 1.5, 1, 1000),
    MEAN_GUARD_ERRORS("meanGuardErrors", 2, 0, 1000),
    STALL_LEVEL("stallLevel", 25, 0, 99),
    STALL_SHARE("stallShare", 3, 0, 100),
    STALL_FACTOR("stallFactor", 2, 1, 1000),
    LOAD_BUFFER("loadBuffer", 2, 0, 100),
    MIN_SUMMARIES("minSummaries", 1, 1, 1e6),
    SUMMARY_MARGIN("summaryMargin", 5, 0, 99),
    SUMMARY_SPREAD("summarySpread", 2.5, 0, 100),
    BASE_RERUNS("baseReruns", 4, 0, 100),
    RERUN_GROWTH("rerunGrowth", 4, 2, 1e9),
    UNCONFIRMED_MARGIN("unconfirmedMargin", 15, 0, 99),
    IMPROVEMENT("improvement", 10, 0, 1e6),
    CLASSIC_MEAN("classicMean", 2, 0, 99),
    CLASSIC_VARIANCE("classicVariance", 25, 0, 1e6);

    private static final Set<Constant> COUNTS = Set.of(MIN_SAMPLES, MIN_BLOCKS, MIN_SUMMARIES, BASE_RERUNS);

    private final String key;
    private final double standard;
    private final double least;
    private final double most;

    Constant(String key, double standard, double least, double most) {
        this.key = key;
        this.standard = standard;
        this.least = least;
        this.most = most;
    }

    String key() {
        return key;
    }

    double standard() {
        return standard;
    }

    /** @throws InputException if the text is not a number in this constant's range */
    double parse(String text) {
        boolean whole = COUNTS.contains(this);
        OptionalDouble value = whole && !text.matches("\\d+") ? OptionalDouble.empty() : Decimal.parse(text);
        if (value.isPresent() && value.getAsDouble() >= least && value.getAsDouble() <= most) {
            return value.getAsDouble();
        }
        throw new InputException("The rule option " + key + " must be a " + (whole ? "whole " : "") + "number from "
                + spell(least) + " to " + spell(most) + ", not '" + text + "'. Its default is " + spell(standard)
                + ".");
    }

    static String spell(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
