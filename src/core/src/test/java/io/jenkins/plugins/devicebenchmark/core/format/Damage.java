package io.jenkins.plugins.devicebenchmark.core.format;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;

/** Cuts text, repeats parts of it, and puts in what troubles parsers. */
public final class Damage {
    private static final List<String> TOKENS = List.of(
            "",
            "\n",
            "\"",
            ",",
            ";",
            "[",
            "]",
            "{",
            "}",
            "null",
            "-",
            "0",
            "1e308",
            "1e-320",
            "NaN",
            "\"\"",
            "[]",
            "{}",
            "=",
            "\u00FF",
            "\0",
            " ",
            "99999999999999999999",
            ":",
            ".",
            "_");

    private Damage() {}

    public static byte[] to(String text, Random random) {
        StringBuilder damaged = new StringBuilder(text);
        for (int edits = 1 + random.nextInt(3); edits > 0 && !damaged.isEmpty(); edits--) {
            int from = random.nextInt(damaged.length());
            int to = Math.min(damaged.length(), from + random.nextInt(8));
            switch (random.nextInt(8)) {
                case 0 -> damaged.setLength(from);
                case 1 -> damaged.insert(from, damaged.substring(from, Math.min(damaged.length(), from + 200)));
                default -> damaged.replace(from, to, TOKENS.get(random.nextInt(TOKENS.size())));
            }
        }
        return damaged.toString().getBytes(StandardCharsets.ISO_8859_1);
    }
}
