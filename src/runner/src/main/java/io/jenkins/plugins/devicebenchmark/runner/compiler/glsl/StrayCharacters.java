package io.jenkins.plugins.devicebenchmark.runner.compiler.glsl;

import java.util.Locale;
import java.util.Optional;

/** Finds characters such as the no-break spaces of pasted code, which editors hide and drivers do not name. */
public final class StrayCharacters {
    private StrayCharacters() {}

    /** Describes the first one that is in neither a comment nor code that the preprocessor may drop. */
    public static Optional<String> first(String source) {
        return Tokenizer.split(source).stream()
                .filter(token -> !token.conditional())
                .filter(token -> token.text().charAt(0) < ' ' || token.text().charAt(0) > '~')
                .findFirst()
                .map(token -> String.format(
                        Locale.ROOT,
                        "U+%04X in line %d",
                        token.text().codePointAt(0),
                        source.substring(0, token.end()).lines().count()));
    }
}
