package io.jenkins.plugins.devicebenchmark.android.utils;

/** The events whose times the target sends. */
public final class Tags {
    public static final String SERVICE_STARTED = "service-started";
    public static final String SERVICE_BOUND = "service-bound";
    public static final String BROADCAST_RECEIVED = "broadcast-received";
    public static final String PROVIDER_CALLED = "provider-called";

    private Tags() {}
}
