package io.jenkins.plugins.devicebenchmark.core.verdict;

/** What must be measured before a series can be decided. */
public enum Need {
    NOTHING,
    /** Another run at full length; with a control, one of each side. */
    RUN,
    /** Another short pair. */
    PAIR,
    /** Another short pair, or another run once the time for pairs is spent. */
    PAIR_THEN_RUN;

    static Need of(boolean pair, boolean run) {
        return pair ? (run ? PAIR_THEN_RUN : PAIR) : (run ? RUN : NOTHING);
    }

    public boolean pair() {
        return this == PAIR || this == PAIR_THEN_RUN;
    }

    public boolean run() {
        return this == RUN || this == PAIR_THEN_RUN;
    }
}
