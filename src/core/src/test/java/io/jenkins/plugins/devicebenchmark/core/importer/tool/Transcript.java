package io.jenkins.plugins.devicebenchmark.core.importer.tool;

import java.util.stream.Stream;

/** Writes what {@code am instrument -r} prints. */
final class Transcript {
    private final StringBuilder text = new StringBuilder();
    private String method = "";

    Transcript start(String name) {
        method = name;
        return named(1);
    }

    Transcript named(int code, String... more) {
        String[] own = {"class=com.shop.Perf", "id=AndroidJUnitRunner", "numtests=3", "test=" + method};
        return send(code, Stream.concat(Stream.of(own), Stream.of(more)).toArray(String[]::new));
    }

    Transcript send(int code, String... pairs) {
        Stream.of(pairs).forEach(pair -> line("INSTRUMENTATION_STATUS: " + pair));
        return line("INSTRUMENTATION_STATUS_CODE: " + code);
    }

    Transcript passing(String name, int code, String... metrics) {
        return start(name).send(code, metrics).named(0, "stream=.");
    }

    Transcript line(String line) {
        text.append(line).append('\n');
        return this;
    }

    String finished() {
        return text + "INSTRUMENTATION_RESULT: stream=\n\nTime: 9.1\n\nOK (3 tests)\n\n\nINSTRUMENTATION_CODE: -1\n";
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
