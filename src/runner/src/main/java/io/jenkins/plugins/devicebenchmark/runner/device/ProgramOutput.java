package io.jenkins.plugins.devicebenchmark.runner.device;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;

/** Turns a program's bytes into lines and an error tail, and keeps its two time limits. For one thread. */
public final class ProgramOutput {
    private static final int TAIL_BYTES = 4096;
    private static final int LONGEST_LINE_BYTES = 32 << 20;

    private final Command command;
    private final Consumer<String> lines;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final long startedNanos = System.nanoTime();
    private long heardNanos = startedNanos;
    private byte[] tail = new byte[0];

    public ProgramOutput(Command command, Consumer<String> lines) {
        this.command = command;
        this.lines = lines;
    }

    /** Lines are decoded only when whole, since a chunk may end inside a character. */
    public void standardOutput(byte[] chunk) {
        int start = 0;
        for (int at = 0; at < chunk.length; at++) {
            if (chunk[at] == '\n') {
                line.write(chunk, start, at - start);
                endLine();
                start = at + 1;
            }
        }
        if (line.size() < LONGEST_LINE_BYTES) {
            line.write(chunk, start, chunk.length - start);
        }
        heardNanos = System.nanoTime();
    }

    public void standardError(byte[] chunk) {
        byte[] both = Arrays.copyOf(tail, tail.length + chunk.length);
        System.arraycopy(chunk, 0, both, tail.length, chunk.length);
        tail = Arrays.copyOfRange(both, Math.max(0, both.length - TAIL_BYTES), both.length);
        heardNanos = System.nanoTime();
    }

    public Duration silentFor() {
        return Duration.ofNanos(System.nanoTime() - heardNanos);
    }

    public boolean ranTooLong() {
        return Duration.ofNanos(System.nanoTime() - startedNanos).compareTo(command.total()) > 0;
    }

    public boolean limitPassed() {
        return ranTooLong() || silentFor().compareTo(command.silence()) > 0;
    }

    /** The ending of a program that is stopped at a limit. */
    public Completion stopped() {
        return completion(ranTooLong() ? Completion.Ending.RAN_TOO_LONG : Completion.Ending.SILENT_TOO_LONG, -1);
    }

    /** A last line without its line break counts only if the program succeeded: otherwise it may have been cut. */
    public Completion exited(int status) {
        if (status == 0 && line.size() > 0) {
            endLine();
        }
        return completion(Completion.Ending.EXITED, status);
    }

    private Completion completion(Completion.Ending ending, int status) {
        return new Completion(ending, status, new String(tail, StandardCharsets.UTF_8));
    }

    private void endLine() {
        String text = line.toString(StandardCharsets.UTF_8);
        line.reset();
        lines.accept(text.endsWith("\r") ? text.substring(0, text.length() - 1) : text);
    }
}
