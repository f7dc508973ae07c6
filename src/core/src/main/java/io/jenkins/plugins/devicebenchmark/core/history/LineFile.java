package io.jenkins.plugins.devicebenchmark.core.history;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A file that only grows, a line at a time, and is read from its end. */
final class LineFile {
    private static final int BYTES_PER_LINE_GUESS = 512;

    private LineFile() {}

    /** Appends a line. If a crash cut the last one short, the new one still starts on its own. */
    static void append(Path file, String line) throws IOException {
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            boolean torn = false;
            if (out.length() > 0) {
                out.seek(out.length() - 1);
                torn = out.read() != '\n';
            }
            out.write(((torn ? "\n" : "") + line + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Hands over every line, without holding them. */
    static void scan(Path file, Consumer<String> lines) throws IOException {
        // This reader replaces what is not UTF-8, such as half a character at the end of a torn line.
        try (BufferedReader in =
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                lines.accept(line);
            }
        }
    }

    /** The last lines, in time and memory that do not depend on how many come before. */
    static List<String> tail(Path file, int count) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            long length = in.length();
            for (long wanted = (long) count * BYTES_PER_LINE_GUESS; ; wanted *= 2) {
                byte[] bytes = new byte[(int) Math.min(length, Math.min(wanted, TextFiles.MAX_BYTES))];
                in.seek(length - bytes.length);
                in.readFully(bytes);
                boolean whole = bytes.length == length;
                List<String> lines = new String(bytes, StandardCharsets.UTF_8)
                        .lines()
                        .skip(whole ? 0 : 1)
                        .toList();
                if (whole || lines.size() >= count || bytes.length == TextFiles.MAX_BYTES) {
                    return lines.subList(Math.max(0, lines.size() - count), lines.size());
                }
            }
        }
    }
}
