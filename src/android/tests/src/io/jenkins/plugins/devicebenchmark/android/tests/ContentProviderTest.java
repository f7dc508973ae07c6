package io.jenkins.plugins.devicebenchmark.android.tests;

import android.content.ContentProviderClient;
import android.content.ContentResolver;
import android.os.Bundle;
import io.jenkins.plugins.devicebenchmark.android.tests.harness.LatencyTest;
import io.jenkins.plugins.devicebenchmark.android.utils.Tags;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import org.junit.Test;

/** From asking for a provider to the arrival of a first call in it. */
public final class ContentProviderTest extends LatencyTest {
    @Test
    public void notRunning() throws Exception {
        repeat(this::call);
    }

    @Test
    public void running() throws Exception {
        repeat(() -> {
            startTarget();
            return call();
        });
    }

    private long call() throws Exception {
        ContentResolver resolver = context().getContentResolver();
        Bundle extras = extras();
        long start = System.nanoTime();
        // Android kills a process that holds a stable reference when the provider's process is stopped.
        try (ContentProviderClient client = resolver.acquireUnstableContentProviderClient(Target.AUTHORITY)) {
            if (client == null) {
                throw new IllegalStateException(Target.AUTHORITY + " was not found. Check the target's manifest.");
            }
            client.call("time", null, extras);
            return receivedNanos(Tags.PROVIDER_CALLED) - start;
        }
    }
}
