package io.jenkins.plugins.devicebenchmark.core.secret;

import java.io.File;
import java.util.regex.Pattern;

/**
 * A variable, which may be a secret.
 *
 * @param marked whether Jenkins or the user said that it is one
 */
public record Variable(String name, String value, boolean marked) {
    /** A shorter value, such as that of USE_TOKEN=1, is a setting, and occurs in other text by chance. */
    static final int DISTINCT_LENGTH = 6;

    /** Whole words where a part would catch ordinary settings, such as MAX_TOKENS, MONKEY_SEED or KEY_SIZE. */
    private static final Pattern LOOK = Pattern.compile(
            "PASSW(OR)?D|PASSPHRASE|SECRET|CREDENTIAL|TOKEN(?![A-Z])"
                    + "|(API|ACCESS|PRIVATE|SSH|SIGNING)[_.]?KEY|(?<![A-Z])PSW$",
            Pattern.CASE_INSENSITIVE);

    /** These are as often settings, such as CACHE_KEY=release, whose word would be masked in every name. */
    private static final Pattern FAINT_LOOK = Pattern.compile("(?<![A-Z])(KEY|AUTH)$", Pattern.CASE_INSENSITIVE);

    private static final int KEY_LENGTH = 16;

    private static final Pattern PASSWORD = Pattern.compile("PASS[WP]|PSW$", Pattern.CASE_INSENSITIVE);

    private static final Pattern WORD_OR_NUMBER = Pattern.compile("\\p{L}{1,15}|\\d{1,15}");

    /** A setting that was taken for a secret would be the same on both sides of a pair, whatever was approved. */
    public boolean isSecret() {
        return marked
                || FAINT_LOOK.matcher(name).find() && value.length() >= KEY_LENGTH
                || LOOK.matcher(name).find()
                        && (isDistinct() || PASSWORD.matcher(name).find());
    }

    /** Whether a file that has this value surely has the secret. A word, a number or a path may be there by chance. */
    public boolean isUnmistakable() {
        return marked || !WORD_OR_NUMBER.matcher(value).matches() && !new File(value).exists();
    }

    boolean isDistinct() {
        return value.length() >= DISTINCT_LENGTH;
    }

    @Override
    public String toString() {
        return name;
    }
}
