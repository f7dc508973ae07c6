package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import io.jenkins.plugins.devicebenchmark.core.format.Limits;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.Instrumentation.Ending;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.InstrumentedTest.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The raw protocol of {@code am instrument}: lines of {@code key=value}, whose values may go on over further lines,
 * and a code that closes each bundle. A bundle without its code is dropped, so a number that was cut is never used.
 */
final class InstrumentationParser {
    /** It may follow a time stamp, or output that did not end its line. */
    static final Pattern MARKER = Pattern.compile(
            "INSTRUMENTATION_(STATUS_CODE|STATUS|RESULT|CODE|FAILED|ABORTED): ?", Pattern.CASE_INSENSITIVE);

    private static final Pattern CODE = Pattern.compile("-?\\d{1,9}");
    private static final int STARTED = 1;
    private static final Map<Integer, Status> ENDS =
            Map.of(0, Status.PASSED, -1, Status.FAILED, -2, Status.FAILED, -3, Status.IGNORED, -4, Status.IGNORED);
    private static final Set<String> RUNNERS_OWN =
            Set.of("class", "test", "current", "numtests", "id", "stream", "stack");

    private final List<Instrumentation> launches = new ArrayList<>();
    private final List<InstrumentedTest> tests = new ArrayList<>();
    private final Map<String, StringBuilder> bundle = new LinkedHashMap<>();
    private final Map<String, StringBuilder> result = new LinkedHashMap<>();
    private final List<Map<String, String>> reports = new ArrayList<>();
    private Optional<InstrumentedTest> open = Optional.empty();
    private Optional<StringBuilder> continued = Optional.empty();
    private String refusal = "";
    private int announced;
    private boolean begun;

    private InstrumentationParser() {}

    /** One for each launch in the text, and at least one. */
    static List<Instrumentation> parse(String output, String source) {
        Limits.VALUES.check(MARKER.matcher(output).results().count(), source);
        InstrumentationParser parser = new InstrumentationParser();
        // An old adb's terminal and Windows each add a carriage return.
        output.replace("\r\r\n", "\n").lines().forEach(line -> {
            parser.take(line);
            Limits.SERIES.check(parser.tests.size(), source);
            Limits.RUNS.check(parser.launches.size(), source);
        });
        if (parser.begun || parser.launches.isEmpty()) {
            parser.finish(Ending.CUT, "");
        }
        return parser.launches;
    }

    private void take(String line) {
        Matcher marker = MARKER.matcher(line);
        if (!marker.find()) {
            continued.ifPresent(value -> value.append('\n').append(line));
            return;
        }
        continued = Optional.empty();
        String rest = line.substring(marker.end());
        switch (marker.group(1).toUpperCase(Locale.ROOT)) {
            case "STATUS" -> put(bundle, rest);
            case "RESULT" -> put(result, rest);
            case "STATUS_CODE" -> code(rest).ifPresent(this::closeBundle);
            case "CODE" -> code(rest).ifPresent(unused -> closeResult());
            case "FAILED" -> abort(Ending.NOT_STARTED, rest);
            default -> abort(Ending.SYSTEM_CRASHED, rest);
        }
    }

    private void put(Map<String, StringBuilder> target, String pair) {
        begun = true;
        int equals = pair.indexOf('=');
        // A perftest's key is its name, which may hold parameters such as [size=10].
        int bracket = pair.indexOf('[');
        if (bracket >= 0 && bracket < equals) {
            equals = Math.max(equals, pair.indexOf('=', Math.max(equals, pair.indexOf("]_"))));
        }
        if (equals > 0) {
            continued = Optional.of(new StringBuilder(pair.substring(equals + 1)));
            target.put(pair.substring(0, equals).strip(), continued.get());
        }
    }

    private static OptionalInt code(String text) {
        return CODE.matcher(text.strip()).matches()
                ? OptionalInt.of(Integer.parseInt(text.strip()))
                : OptionalInt.empty();
    }

    private void closeBundle(int code) {
        Map<String, String> values = drain(bundle);
        code(firstLine(values, "numtests")).ifPresent(count -> announced = count);
        boolean named = values.containsKey("class") && values.containsKey("test");
        if (named && code == STARTED) {
            close(Status.UNFINISHED, "");
            open = Optional.of(named(values));
        } else if (named && ENDS.containsKey(code)) {
            end(values, ENDS.get(code));
        } else if (values.containsKey("Error") && open.isEmpty()) {
            refusal = values.get("Error");
        } else {
            // AOSP's perftests send their metrics with -1, the code of an error, but name no test.
            report(values);
        }
    }

    private void end(Map<String, String> values, Status status) {
        InstrumentedTest test = named(values);
        if (open.filter(started -> started.name().equals(test.name())).isEmpty()) {
            close(Status.UNFINISHED, "");
            open = Optional.of(test);
        }
        String trace = values.getOrDefault("stack", "");
        boolean crashed = values.getOrDefault("stream", "").startsWith("Process crashed while executing");
        report(values);
        close(crashed ? Status.CRASHED : status, trace);
    }

    private void report(Map<String, String> values) {
        values.keySet().removeAll(RUNNERS_OWN);
        if (open.isPresent() && !values.isEmpty()) {
            reports.add(Collections.unmodifiableMap(values));
        }
    }

    private void close(Status status, String trace) {
        open.ifPresent(
                test -> tests.add(new InstrumentedTest(test.className(), test.method(), status, trace, reports)));
        open = Optional.empty();
        reports.clear();
    }

    private void closeResult() {
        String death = Stream.of("longMsg", "shortMsg")
                .filter(result::containsKey)
                .map(key -> result.get(key).toString().strip())
                .findFirst()
                .orElse("");
        if (!death.isEmpty() || open.isPresent()) {
            close(Status.CRASHED, death);
            finish(Ending.CRASHED, death);
        } else {
            finish(Ending.COMPLETE, "");
        }
    }

    /** Android says these twice, once as "onError" and once more plainly. */
    private void abort(Ending ending, String message) {
        if (begun || launches.isEmpty() || launches.get(launches.size() - 1).ending() != ending) {
            finish(ending, message.strip());
        }
    }

    private void finish(Ending ending, String message) {
        close(Status.UNFINISHED, "");
        boolean refused = !refusal.isEmpty() && tests.isEmpty();
        launches.add(new Instrumentation(
                tests, announced, refused ? Ending.NOT_STARTED : ending, refused ? refusal : message, drain(result)));
        tests.clear();
        bundle.clear();
        refusal = "";
        announced = 0;
        begun = false;
    }

    private static InstrumentedTest named(Map<String, String> values) {
        String method = firstLine(values, "test");
        return new InstrumentedTest(
                firstLine(values, "class"), "null".equals(method) ? "" : method, Status.UNFINISHED, "", List.of());
    }

    /** Other programs' output may follow a value. */
    static String firstLine(Map<String, String> values, String key) {
        return values.getOrDefault(key, "").lines().findFirst().orElse("").strip();
    }

    private static Map<String, String> drain(Map<String, StringBuilder> pending) {
        Map<String, String> values = new LinkedHashMap<>();
        pending.forEach((key, value) -> values.put(key, value.toString().strip()));
        pending.clear();
        return values;
    }
}
