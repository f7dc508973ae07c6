package io.jenkins.plugins.devicebenchmark.core.format;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** Reads text the way that people's editors save it, and writes files so that a crash leaves the old or the new one. */
public final class TextFiles {
    /** Far above real use: 400 series of five runs take under 5 MiB. */
    public static final int MAX_BYTES = 64 * 1024 * 1024;

    private TextFiles() {}

    /** @throws InputException if the file is missing, unreadable or too large */
    public static byte[] readBytes(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return readBytes(in, file.toString());
        } catch (NoSuchFileException e) {
            throw new InputException(file + " does not exist. Check the path.", e);
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e + "). Check that it is a readable file.", e);
        }
    }

    public static byte[] readBytes(InputStream in, String source) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new InputException(source + " is larger than " + (MAX_BYTES >> 20) + " MiB. Split it.");
        }
        return bytes;
    }

    public static String read(Path file) {
        return decode(readBytes(file), file.toString());
    }

    /** Decodes UTF-8 or UTF-16, with or without a byte order mark. */
    public static String decode(byte[] bytes, String source) {
        try {
            String text =
                    charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new InputException(source + " is not UTF-8 or UTF-16 text. Save it as UTF-8.", e);
        }
    }

    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return StandardCharsets.UTF_8;
        }
        int first = bytes[0] & 0xFF;
        int second = bytes[1] & 0xFF;
        if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        boolean bigEndian = (first == 0xFE && second == 0xFF) || (first == 0 && second != 0);
        return bigEndian ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_8;
    }

    public static void write(Path file, String text) throws IOException {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Replaces a file atomically, creating its folder if need be. */
    public static void write(Path file, byte[] bytes) throws IOException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        Files.createDirectories(folder);
        Path temporary = folder.resolve("." + UUID.randomUUID() + ".tmp");
        try {
            try (FileChannel channel =
                    FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                ByteBuffer buffer = ByteBuffer.wrap(bytes);
                while (buffer.hasRemaining()) {
                    channel.write(buffer);
                }
                channel.force(true);
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
