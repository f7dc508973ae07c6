package io.jenkins.plugins.devicebenchmark.core.format;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Reads text the way that people's editors save it, and writes files so that a crash leaves the old or the new one. */
public final class TextFiles {
    /** Far above real use: 400 series of five runs take under 5 MiB. */
    public static final int MAX_BYTES = 64 * 1024 * 1024;

    private static final String WESTERN = western();

    private TextFiles() {}

    /** @throws InputException if the file is missing, unreadable or too large */
    public static byte[] readBytes(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            checkSize(Files.size(file), file.toString());
            return readBytes(in, file.toString());
        } catch (NoSuchFileException e) {
            throw new InputException(file + " does not exist. Check the path.", e);
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e + "). Check that it is a readable file.", e);
        }
    }

    public static byte[] readBytes(InputStream in, String source) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        checkSize(bytes.length, source);
        return bytes;
    }

    /** @throws InputException if a file of this many bytes is too large */
    public static void checkSize(long bytes, String source) {
        if (bytes > MAX_BYTES) {
            throw new InputException(source + " is larger than " + (MAX_BYTES >> 20)
                    + " MiB, which is the limit. Check that it is the right file, or split it.");
        }
    }

    public static String read(Path file) {
        return decode(readBytes(file), file.toString());
    }

    /** Decodes UTF-8 or UTF-16, with or without a byte order mark. */
    public static String decode(byte[] bytes, String source) {
        return unicode(bytes)
                .orElseThrow(() -> new InputException(source + " is not UTF-8 or UTF-16 text. Save it as UTF-8."));
    }

    /**
     * For other programs' files: a byte that is not UTF-8 is read in Windows' Western code page, and UTF-16 may be
     * cut. Empty for a file that is not text.
     */
    public static Optional<String> decodeLoosely(byte[] bytes) {
        return unicode(bytes).or(() -> {
            if (!StandardCharsets.UTF_8.equals(charsetOf(bytes))) {
                return unicode(Arrays.copyOf(bytes, bytes.length & ~1));
            }
            CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
            ByteBuffer in = ByteBuffer.wrap(bytes).position(markLength(bytes));
            CharBuffer out = CharBuffer.allocate(bytes.length);
            while (decoder.decode(in, out, true).isError()) {
                out.put(WESTERN.charAt(in.get() + 128));
            }
            return Optional.of(out.flip().toString()).filter(text -> text.indexOf('\0') < 0);
        });
    }

    /** Checks through a small buffer, so that the text is in memory only once. */
    private static Optional<String> unicode(byte[] bytes) {
        CharsetDecoder decoder = charsetOf(bytes).newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer scratch = CharBuffer.allocate(Math.min(bytes.length + 2, 1 << 13));
        CoderResult result;
        do {
            result = decoder.decode(in, scratch.clear(), true);
        } while (result.isOverflow());
        int mark = markLength(bytes);
        return result.isError()
                ? Optional.empty()
                : Optional.of(new String(bytes, mark, bytes.length - mark, charsetOf(bytes)));
    }

    private static int markLength(byte[] bytes) {
        byte[] mark = "\uFEFF".getBytes(charsetOf(bytes));
        return Arrays.equals(mark, Arrays.copyOf(bytes, mark.length)) ? mark.length : 0;
    }

    /** The characters of the bytes from -128 to 127. */
    private static String western() {
        byte[] all = new byte[256];
        IntStream.range(0, all.length).forEach(index -> all[index] = (byte) (index - 128));
        return new String(all, Charset.forName("windows-1252"));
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

    public static void write(Path file, byte[] bytes) throws IOException {
        write(file, out -> out.write(bytes));
    }

    /** What goes into a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Replaces a file atomically, creating its folder if need be. It stays as it was if the content throws. */
    public static void write(Path file, Content content) throws IOException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        Files.createDirectories(folder);
        Path temporary = folder.resolve("." + UUID.randomUUID() + ".tmp");
        try {
            try (FileChannel channel =
                    FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                content.writeTo(Channels.newOutputStream(channel));
                channel.force(true);
            }
            Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
