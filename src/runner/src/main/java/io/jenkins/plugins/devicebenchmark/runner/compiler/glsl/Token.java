package io.jenkins.plugins.devicebenchmark.runner.compiler.glsl;

/**
 * A word, a number or a punctuation mark of a shader.
 *
 * @param end the index in the source after its last character
 * @param inDirective whether it is part of a preprocessor line
 * @param conditional whether it lies between {@code #if} and {@code #endif}
 */
record Token(String text, int end, boolean inDirective, boolean conditional) {
    boolean is(String other) {
        return text.equals(other);
    }

    boolean isWord() {
        return text.charAt(0) == '_' || Character.isLetter(text.charAt(0));
    }
}
