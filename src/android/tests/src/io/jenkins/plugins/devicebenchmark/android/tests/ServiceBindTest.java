package io.jenkins.plugins.devicebenchmark.android.tests;

import android.content.Intent;
import io.jenkins.plugins.devicebenchmark.android.tests.harness.LatencyTest;
import io.jenkins.plugins.devicebenchmark.android.utils.Tags;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import org.junit.Test;

/** From {@code bindService} to the service's {@code onBind}. */
public final class ServiceBindTest extends LatencyTest {
    @Test
    public void notRunning() throws Exception {
        repeat(() -> bindUntil(Tags.SERVICE_BOUND));
    }

    @Test
    public void running() throws Exception {
        repeat(() -> {
            startTarget();
            return bindUntil(Tags.SERVICE_BOUND);
        });
    }

    /** The system keeps a service's Binder and does not call {@code onBind} again, so this ends at the connection. */
    @Test
    public void alreadyBound() throws Exception {
        repeat(() -> {
            startTarget();
            bindUntil(CONNECTED);
            return bindUntil(CONNECTED);
        });
    }

    private long bindUntil(String tag) throws Exception {
        Intent intent = intent(Target.TIMED_SERVICE);
        long start = System.nanoTime();
        bind(intent);
        return receivedNanos(tag) - start;
    }
}
