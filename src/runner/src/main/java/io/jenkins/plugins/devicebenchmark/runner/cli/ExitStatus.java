package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.Outcome;

/** The exit statuses of every command. */
final class ExitStatus {
    static final int OK = 0;
    static final int REGRESSION = 1;
    static final int BAD_INPUT = 2;
    static final int INCOMPLETE = 3;

    private ExitStatus() {}

    static int of(Outcome outcome) {
        return switch (outcome) {
            case PASSED, UNJUDGED -> OK;
            case REGRESSED -> REGRESSION;
            case INCOMPLETE -> INCOMPLETE;
        };
    }
}
