package io.jenkins.plugins.devicebenchmark.runner.compiler;

import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.Flaw;

/** The ways in which every shader is measured. A case's name starts with its group's. */
enum Group {
    VALID("valid", "valid", Flaw.NONE),
    CACHE("cache", "cache", Flaw.NONE),
    WHITESPACE("whitespace", "whitespace", Flaw.NONE),
    INVALID_CHARACTER("invalid.character", "invalid", Flaw.CHARACTER),
    INVALID_STATEMENT("invalid.statement", "invalid", Flaw.STATEMENT);

    private final String prefix;
    private final String planKind;
    private final Flaw flaw;

    Group(String prefix, String planKind, Flaw flaw) {
        this.prefix = prefix;
        this.planKind = planKind;
        this.flaw = flaw;
    }

    String prefix() {
        return prefix;
    }

    /** What {@code devbench-gl} calls it. */
    String planKind() {
        return planKind;
    }

    Flaw flaw() {
        return flaw;
    }
}
