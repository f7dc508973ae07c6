package io.jenkins.plugins.devicebenchmark.core.deqp;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the markers of a dEQP log among its bytes. Only lines that start with {@code #} are looked at one by one. */
final class LogScanner {
    private static final int LONGEST_MARKER = 4096;
    private static final int LONGEST_CASE = 4 << 20;
    private static final int LONGEST_DETAILS = 500;
    private static final int MOST_INFO = 100;
    private static final String RESULT = "<Result ";
    private static final byte[] GAP = "<Text>[...]\n".getBytes(StandardCharsets.UTF_8);

    private final String source;
    private final Consumer<LoggedCase> cases;
    private final Map<String, String> info = new LinkedHashMap<>();
    private final byte[] marker = new byte[LONGEST_MARKER];
    private byte[] body = new byte[1 << 17];
    private int bodyLength;
    private int markerLength;
    private byte previous = '\n';
    private String open;
    private boolean recognised;
    private boolean inSession;
    private boolean ended;
    private boolean broken;

    LogScanner(String source, Consumer<LoggedCase> cases) {
        this.source = source;
        this.cases = cases;
    }

    /** @param length at most 64 KiB */
    void feed(byte[] chunk, int length) {
        int at = 0;
        while (at < length) {
            if (markerLength == 0) {
                int start = nextMarker(chunk, at, length);
                keep(chunk, at, start);
                at = start;
            }
            at = readMarker(chunk, at, length);
        }
        if (length > 0) {
            previous = chunk[length - 1];
        }
    }

    private int nextMarker(byte[] chunk, int from, int length) {
        for (int at = from; at < length; at++) {
            if (chunk[at] == '#' && (at == 0 ? previous : chunk[at - 1]) == '\n') {
                return at;
            }
        }
        return length;
    }

    private int readMarker(byte[] chunk, int from, int length) {
        for (int at = from; at < length; at++) {
            marker[markerLength++] = chunk[at];
            if (chunk[at] == '\n' || markerLength == LONGEST_MARKER) {
                onMarker(chunk[at] == '\n');
                return at + 1;
            }
        }
        return length;
    }

    DeqpLog finish() {
        if (markerLength > 0) {
            onMarker(false);
        }
        cut();
        if (!recognised) {
            throw new InputException(source + " is not a dEQP log: it has no #sessionInfo and no case. Name the file"
                    + " that dEQP wrote through --deqp-log-filename, usually TestResults.qpa.");
        }
        return new DeqpLog(info, ended && !broken);
    }

    /** @param whole whether the line has its end. The name of a case in one that has not may be cut. */
    private void onMarker(boolean whole) {
        String[] words = new String(marker, 0, markerLength, StandardCharsets.UTF_8)
                .strip()
                .split(" ", 2);
        String rest = words.length > 1 ? words[1].strip() : "";
        switch (words[0]) {
            case "#sessionInfo" -> onInfo(rest);
            case "#beginSession" -> {
                cut();
                broken |= inSession;
                inSession = true;
                ended = false;
            }
            case "#endSession" -> {
                cut();
                inSession = false;
                ended = true;
            }
            case "#beginTestCaseResult" -> {
                cut();
                recognised = true;
                ended = false;
                open = whole && !rest.isEmpty() ? rest : null;
            }
            case "#endTestCaseResult" -> end();
            case "#terminateTestCaseResult" -> terminate(rest, whole);
            // A shader's #define.
            default -> keep(marker, 0, markerLength);
        }
        markerLength = 0;
    }

    private void onInfo(String line) {
        if (line.contains("\r#")) {
            throw new InputException(
                    source + " has carriage returns in the place of its line feeds. Use the log as dEQP wrote it.");
        }
        recognised = true;
        String[] words = line.split(" ", 2);
        String value = words.length > 1 ? words[1].replaceAll("^\"|\"$", "") : "";
        if ("logFormatVersion".equals(words[0]) && value.endsWith("-compact")) {
            throw new InputException(source + " is a compact log, which does not mark where its cases begin and end."
                    + " Run dEQP without --deqp-log-compact.");
        }
        if (info.size() < MOST_INFO) {
            info.putIfAbsent(words[0], value);
        }
    }

    private void end() {
        if (open == null) {
            // The start of this case is lost, and its name with it.
            broken = true;
            return;
        }
        String xml = xml();
        int start = xml.lastIndexOf(RESULT);
        int text = start < 0 ? -1 : xml.indexOf('>', start);
        String code = text < 0 ? "" : LogText.attribute(xml.substring(start, text), "StatusCode");
        Optional<Status> status = Status.of(code).filter(Status::measured);
        if (status.isEmpty()) {
            String why = code.isEmpty() ? "The log of the case has no result." : "Unknown status " + shortened(code);
            emit(LoggedCase.Ending.ENDED, Status.INTERNAL_ERROR, why, xml);
            return;
        }
        int end = xml.indexOf('<', text);
        String details =
                end < 0 ? "" : LogText.unescape(xml.substring(text + 1, end)).strip();
        emit(LoggedCase.Ending.ENDED, status.get(), shortened(details), xml);
    }

    private void terminate(String reason, boolean whole) {
        Optional<Status> status = Status.of(reason).filter(Status::failed);
        if (open != null && (whole || status.isPresent())) {
            // Old releases gave a sentence.
            Status guess = reason.startsWith("Watchdog") ? Status.TIMEOUT : Status.CRASH;
            emit(LoggedCase.Ending.TERMINATED, status.orElse(guess), shortened(reason), xml());
        }
    }

    private void cut() {
        if (open != null) {
            broken = true;
            emit(LoggedCase.Ending.CUT, Status.UNREACHED, "The log ends inside this case.", xml());
        }
    }

    private void emit(LoggedCase.Ending ending, Status status, String details, String xml) {
        LoggedCase logged = new LoggedCase(open, ending, status, details, xml);
        open = null;
        bodyLength = 0;
        cases.accept(logged);
    }

    private String xml() {
        return new String(body, 0, bodyLength, StandardCharsets.UTF_8);
    }

    /** Of a case that is too long, the start and the end are kept: they hold its type and its result. */
    private void keep(byte[] bytes, int from, int to) {
        if (open == null) {
            return;
        }
        if (bodyLength + to - from > LONGEST_CASE) {
            int quarter = LONGEST_CASE / 4;
            System.arraycopy(GAP, 0, body, quarter, GAP.length);
            System.arraycopy(body, bodyLength - quarter, body, quarter + GAP.length, quarter);
            bodyLength = 2 * quarter + GAP.length;
        }
        if (bodyLength + to - from > body.length) {
            body = Arrays.copyOf(body, 2 * body.length);
        }
        System.arraycopy(bytes, from, body, bodyLength, to - from);
        bodyLength += to - from;
    }

    private static String shortened(String text) {
        return text.length() <= LONGEST_DETAILS ? text : text.substring(0, LONGEST_DETAILS) + "...";
    }
}
