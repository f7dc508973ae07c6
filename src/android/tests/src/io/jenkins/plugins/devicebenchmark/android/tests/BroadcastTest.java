package io.jenkins.plugins.devicebenchmark.android.tests;

import android.content.Intent;
import io.jenkins.plugins.devicebenchmark.android.tests.harness.LatencyTest;
import io.jenkins.plugins.devicebenchmark.android.utils.Tags;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import org.junit.Test;

/** From {@code sendBroadcast} to the receiver's {@code onReceive}. */
public final class BroadcastTest extends LatencyTest {
    @Test
    public void manifestNotRunning() throws Exception {
        repeat(() -> broadcast(intent(Target.TIMED_RECEIVER)));
    }

    @Test
    public void manifestRunning() throws Exception {
        repeat(() -> {
            startTarget();
            return broadcast(intent(Target.TIMED_RECEIVER));
        });
    }

    @Test
    public void registered() throws Exception {
        repeat(() -> {
            startTarget();
            return broadcast(intent().setAction(Target.REGISTERED_ACTION));
        });
    }

    private long broadcast(Intent intent) throws Exception {
        // Other broadcasts may be put off on purpose, and would measure that policy.
        intent.addFlags(Intent.FLAG_RECEIVER_FOREGROUND);
        long start = System.nanoTime();
        context().sendBroadcast(intent);
        return receivedNanos(Tags.BROADCAST_RECEIVED) - start;
    }
}
