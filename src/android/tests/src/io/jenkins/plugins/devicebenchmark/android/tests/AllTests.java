package io.jenkins.plugins.devicebenchmark.android.tests;

import io.jenkins.plugins.devicebenchmark.android.tests.harness.LatencyInstrumentation;

/** The instrumentation that the manifest names. A new test class goes into this list. */
public class AllTests extends LatencyInstrumentation {
    public AllTests() {
        super(ServiceStartTest.class, ServiceBindTest.class, BroadcastTest.class, ContentProviderTest.class);
    }
}
