package io.jenkins.plugins.devicebenchmark.runner.device.adb;

import io.jenkins.plugins.devicebenchmark.runner.device.Command;
import io.jenkins.plugins.devicebenchmark.runner.device.Completion;
import io.jenkins.plugins.devicebenchmark.runner.device.DeviceLost;
import io.jenkins.plugins.devicebenchmark.runner.device.ProgramOutput;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/**
 * One program under adb's second shell protocol, whose packets are a stream number, a length and the bytes.
 *
 * <p>ddmlib's own shell calls give no exit status, merge the streams, and return normally when the device dies. Here a
 * loss shows as a connection that ends without an exit packet.
 */
final class ShellSession {
    private static final int HEADER_BYTES = 5;
    private static final int LARGEST_PACKET_BYTES = 1 << 20;
    private static final byte STANDARD_OUTPUT = 1;
    private static final byte STANDARD_ERROR = 2;
    private static final byte EXIT = 3;
    private static final long POLL_MILLIS = 50;

    private final AdbServer server;
    private final String serial;
    private final ProgramOutput output;
    private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private ByteBuffer body = ByteBuffer.allocate(0);

    private ShellSession(AdbServer server, String serial, ProgramOutput output) {
        this.server = server;
        this.serial = serial;
        this.output = output;
    }

    /** Runs a line of shell until it exits or a limit passes. At a limit the caller must still stop it. */
    static Completion run(AdbServer server, String serial, String line, Command limits, Consumer<String> lines)
            throws DeviceLost, InterruptedException {
        try (SocketChannel channel = server.open(serial, "shell,v2,raw:" + line);
                Selector selector = Selector.open()) {
            channel.register(selector, SelectionKey.OP_READ);
            return new ShellSession(server, serial, new ProgramOutput(limits, lines)).follow(channel, selector);
        } catch (IOException e) {
            throw server.lost(serial, e);
        }
    }

    private Completion follow(SocketChannel channel, Selector selector)
            throws IOException, DeviceLost, InterruptedException {
        long answeredNanos = System.nanoTime();
        while (true) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (readPacket(channel)) {
                if (header.get(0) == EXIT) {
                    return output.exited(Byte.toUnsignedInt(body.get(0)));
                }
                deliver();
                answeredNanos = System.nanoTime();
                if (output.ranTooLong()) {
                    return output.stopped();
                }
            } else if (output.limitPassed()
                    || System.nanoTime() - answeredNanos > server.answerLimit().toNanos()) {
                // A quiet program and a frozen device look the same until the device is asked.
                server.ping(serial);
                answeredNanos = System.nanoTime();
                if (selector.select(key -> {}, POLL_MILLIS) == 0
                        && output.limitPassed()
                        && !Thread.currentThread().isInterrupted()) {
                    return output.stopped();
                }
            } else {
                selector.select(key -> {}, POLL_MILLIS);
            }
        }
    }

    /** Reads what has arrived, and tells whether a whole packet is now at hand. */
    private boolean readPacket(SocketChannel channel) throws IOException {
        if (header.hasRemaining()) {
            if (!fill(channel, header)) {
                return false;
            }
            int length = header.getInt(1);
            if (length < 0 || length > LARGEST_PACKET_BYTES || header.get(0) == EXIT && length != 1) {
                throw new IOException("its output is garbled");
            }
            body = ByteBuffer.allocate(length);
        }
        return !body.hasRemaining() || fill(channel, body);
    }

    private static boolean fill(SocketChannel channel, ByteBuffer buffer) throws IOException {
        if (channel.read(buffer) < 0) {
            throw new EOFException("the connection ended before the program did");
        }
        return !buffer.hasRemaining();
    }

    private void deliver() {
        if (header.get(0) == STANDARD_OUTPUT) {
            output.standardOutput(body.array());
        } else if (header.get(0) == STANDARD_ERROR) {
            output.standardError(body.array());
        }
        header.clear();
    }
}
