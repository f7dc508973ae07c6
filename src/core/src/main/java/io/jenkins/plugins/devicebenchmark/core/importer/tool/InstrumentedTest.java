package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One test of an instrumentation.
 *
 * @param trace why it failed; empty text otherwise
 * @param reports the bundles that it sent while it ran, in order, which is where its metrics are
 */
public record InstrumentedTest(
        String className, String method, Status status, String trace, List<Map<String, String>> reports) {

    /** How it ended. */
    public enum Status {
        PASSED,
        FAILED,
        /** Marked to be ignored, or an assumption of it did not hold. */
        IGNORED,
        /** Its process died. */
        CRASHED,
        /** The output ends, or Android restarted, while it ran. */
        UNFINISHED
    }

    public InstrumentedTest {
        reports = List.copyOf(reports);
    }

    /** A class whose set-up fails is reported without a method. */
    public String name() {
        String name =
                Stream.of(className, method).filter(part -> !part.isBlank()).collect(Collectors.joining("."));
        return name.isEmpty() ? "unnamed test" : name;
    }

    /** All reports as one. Of several values for a key the last counts. */
    public Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        reports.forEach(values::putAll);
        return values;
    }

    /** Empty if it passed or was ignored. */
    public Optional<Problem> problem() {
        String cause = trace.isBlank()
                ? "."
                : ": "
                        + Findings.sentence(trace.lines()
                                .map(String::strip)
                                .filter(line -> !line.isEmpty())
                                .limit(2)
                                .collect(Collectors.joining(" ")));
        return switch (status) {
            case PASSED, IGNORED -> Optional.empty();
            case FAILED -> Optional.of(Problem.error("the test failed" + cause));
            case CRASHED -> Optional.of(Problem.error("its process crashed" + cause + " See logcat."));
            case UNFINISHED -> Optional.of(Problem.missing("the output is cut off during this test. Run it again."));
        };
    }
}
