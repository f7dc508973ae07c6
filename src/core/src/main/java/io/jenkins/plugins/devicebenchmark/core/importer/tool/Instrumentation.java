package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one {@code am instrument -w -r} printed. Tests that finished keep their results however it ended.
 *
 * @param announced how many tests the runner said that it would run; zero if it did not say
 * @param message Android's own words on an ending other than {@link Ending#COMPLETE}
 * @param result the keys of the final bundle
 */
public record Instrumentation(
        List<InstrumentedTest> tests, int announced, Ending ending, String message, Map<String, String> result) {

    /** How the output ends. */
    public enum Ending {
        /** The runner came to its end. Tests may have failed. */
        COMPLETE,
        /** The process under test died. */
        CRASHED,
        /** Android's system server died. */
        SYSTEM_CRASHED,
        /** The APK or its runner is not there, or may not be started. */
        NOT_STARTED,
        /** It stops without a last word, as when the device is lost. */
        CUT
    }

    public Instrumentation {
        tests = List.copyOf(tests);
        result = Collections.unmodifiableMap(new LinkedHashMap<>(result));
    }

    /**
     * Reads the output of one launch. Damage is never an exception: it shows in the ending and the tests' statuses.
     *
     * @throws InputException only if it is beyond the {@link Limits}
     */
    public static Instrumentation parse(String output) {
        return InstrumentationParser.parse(output, "The output of am instrument")
                .get(0);
    }

    /** Empty if it is complete. */
    public Optional<Problem> problem() {
        long finished = tests.stream()
                .filter(test -> test.status() != InstrumentedTest.Status.CRASHED
                        && test.status() != InstrumentedTest.Status.UNFINISHED)
                .count();
        String progress = " after " + finished + (announced > 0 ? " of " + announced : "") + " tests";
        String words = message.isBlank() ? "." : ": " + Findings.sentence(message);
        return switch (ending) {
            case COMPLETE -> Optional.empty();
            case CRASHED -> Optional.of(Problem.error("the process crashed" + progress + words + " See logcat."));
            case SYSTEM_CRASHED ->
                Optional.of(Problem.labFault("Android's system crashed" + progress + ". Check the device."));
            case NOT_STARTED ->
                Optional.of(Problem.error("the instrumentation did not start" + words
                        + " Check that the test APK and its target are installed, and the runner's name."));
            case CUT ->
                Optional.of(Problem.missing("the output is cut off" + progress
                        + ". Check that the device stayed connected, and run it again."));
        };
    }
}
