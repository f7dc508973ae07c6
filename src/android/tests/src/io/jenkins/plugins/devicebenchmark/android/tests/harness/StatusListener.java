package io.jenkins.plugins.devicebenchmark.android.tests.harness;

import android.app.Instrumentation;
import android.os.Bundle;
import org.junit.runner.Description;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Tells {@code am instrument} of each test with the keys and codes that Android's tools read. */
final class StatusListener extends RunListener {
    static final int IN_PROGRESS = 2;

    private static final int STARTED = 1;
    private static final int PASSED = 0;
    private static final int FAILED = -2;
    private static final int IGNORED = -3;
    private static final int ASSUMPTION_FAILED = -4;
    private static final int LONGEST_TRACE = 16_000;

    private final Instrumentation instrumentation;
    private final int total;
    private Bundle status = new Bundle();
    private int current;
    private int code;

    StatusListener(Instrumentation instrumentation, int total) {
        this.instrumentation = instrumentation;
        this.total = total;
    }

    @Override
    public void testStarted(Description test) {
        status = new Bundle();
        status.putString(Instrumentation.REPORT_KEY_IDENTIFIER, "LatencyInstrumentation");
        status.putString("class", test.getClassName());
        status.putString("test", test.getMethodName());
        status.putInt("current", ++current);
        status.putInt("numtests", total);
        code = PASSED;
        instrumentation.sendStatus(STARTED, new Bundle(status));
    }

    @Override
    public void testFailure(Failure failure) {
        boolean outsideOfTests = !failure.getDescription().isTest();
        if (outsideOfTests) {
            testStarted(
                    Description.createTestDescription(failure.getDescription().getClassName(), "classMethod"));
        }
        end(FAILED, failure);
        if (outsideOfTests) {
            testFinished(failure.getDescription());
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        end(ASSUMPTION_FAILED, failure);
    }

    @Override
    public void testIgnored(Description test) {
        testStarted(test);
        code = IGNORED;
        testFinished(test);
    }

    @Override
    public void testFinished(Description test) {
        instrumentation.sendStatus(code, status);
    }

    /** The first failure is the cause. Those of cleaning up follow from it. */
    private void end(int outcome, Failure failure) {
        if (code != FAILED) {
            code = outcome;
            String trace = failure.getTrace();
            status.putString("stack", trace.substring(0, Math.min(trace.length(), LONGEST_TRACE)));
        }
    }
}
