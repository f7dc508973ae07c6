package io.jenkins.plugins.devicebenchmark.core.model;

/** A pattern over names in which {@code *} is any text, dots included, and {@code ?} is one character. */
public record Glob(String pattern) {
    public boolean matches(String name) {
        int at = 0;
        int position = 0;
        int star = -1;
        int resume = 0;
        // Going back to the last star alone is enough, and keeps patterns of many stars from taking exponential time.
        while (position < name.length()) {
            boolean more = at < pattern.length();
            if (more && pattern.charAt(at) == '*') {
                star = at++;
                resume = position;
            } else if (more && (pattern.charAt(at) == '?' || pattern.charAt(at) == name.charAt(position))) {
                at++;
                position++;
            } else if (star >= 0) {
                at = star + 1;
                position = ++resume;
            } else {
                return false;
            }
        }
        return pattern.chars().skip(at).allMatch(c -> c == '*');
    }
}
