package io.jenkins.plugins.devicebenchmark.core.conformance;

/** Bounds the log text that a run keeps, so that a driver which fails everything cannot exhaust a controller. */
public final class LogBudget {
    private static final long FOR_ANY_FAILURE = 8L << 20;
    private static final long FOR_SURPRISES = 24L << 20;
    private static final String DROPPED =
            "So many cases failed that this one's text was not kept. It is in dEQP's log.";

    private long spent;

    /** @param surprise whether it was not expected, and so is what people will want to read */
    public CaseResult admit(CaseResult result, boolean surprise) {
        if (result.log().isEmpty()) {
            return result;
        }
        if (spent + result.log().length() > (surprise ? FOR_SURPRISES : FOR_ANY_FAILURE)) {
            return result.withLog(DROPPED);
        }
        spent += result.log().length();
        return result;
    }
}
