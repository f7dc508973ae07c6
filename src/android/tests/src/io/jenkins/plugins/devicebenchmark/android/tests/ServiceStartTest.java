package io.jenkins.plugins.devicebenchmark.android.tests;

import android.content.Intent;
import io.jenkins.plugins.devicebenchmark.android.tests.harness.LatencyTest;
import io.jenkins.plugins.devicebenchmark.android.utils.Tags;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import org.junit.Test;

/** From {@code startService} to the service's {@code onStartCommand}. */
public final class ServiceStartTest extends LatencyTest {
    @Test
    public void notRunning() throws Exception {
        repeat(this::startService);
    }

    @Test
    public void running() throws Exception {
        repeat(() -> {
            startTarget();
            return startService();
        });
    }

    @Test
    public void alreadyStarted() throws Exception {
        repeat(() -> {
            startTarget();
            startService();
            return startService();
        });
    }

    private long startService() throws Exception {
        Intent intent = intent(Target.TIMED_SERVICE);
        long start = System.nanoTime();
        if (context().startService(intent) == null) {
            throw new IllegalStateException(intent.getComponent() + " was not found. Check the target's manifest.");
        }
        return receivedNanos(Tags.SERVICE_STARTED) - start;
    }
}
