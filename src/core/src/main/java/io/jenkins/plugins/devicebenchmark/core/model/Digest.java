package io.jenkins.plugins.devicebenchmark.core.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256 in lower-case hexadecimal: how artifacts and subjects are named in approvals, and series in addresses. */
public final class Digest {
    private Digest() {}

    public static String of(byte[] bytes) {
        return HexFormat.of().formatHex(sha256().digest(bytes));
    }

    public static String of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    /** @throws InputException if the file cannot be read */
    public static String of(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return copying(in, OutputStream.nullOutputStream(), Long.MAX_VALUE);
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e + "). Check that it is a readable file.", e);
        }
    }

    /** Copies up to {@code most} bytes, and gives their digest. */
    public static String copying(InputStream in, OutputStream out, long most) throws IOException {
        MessageDigest digest = sha256();
        byte[] buffer = new byte[1 << 16];
        long left = most;
        int count;
        do {
            count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, left));
            digest.update(buffer, 0, count);
            out.write(buffer, 0, count);
            left -= count;
        } while (count > 0);
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Enough of it for people to tell it from others. */
    public static String abbreviate(String digest) {
        return digest.substring(0, 12);
    }

    public static boolean isOne(String text) {
        return text.matches("[0-9a-f]{64}");
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
