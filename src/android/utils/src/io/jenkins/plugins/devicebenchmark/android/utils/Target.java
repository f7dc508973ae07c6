package io.jenkins.plugins.devicebenchmark.android.utils;

/** What the tests know of the target app. Its manifest must agree. */
public final class Target {
    public static final String PACKAGE = "io.jenkins.plugins.devicebenchmark.android.target";

    /** Guards every component, and is granted only to what is signed with the same key. */
    public static final String PERMISSION = PACKAGE + ".MEASURE";

    public static final String AUTHORITY = PACKAGE + ".provider";
    public static final String ANCHOR_SERVICE = PACKAGE + ".AnchorService";
    public static final String TIMED_SERVICE = PACKAGE + ".TimedService";
    public static final String TIMED_RECEIVER = PACKAGE + ".TimedReceiver";

    /** The action of the receiver that a running target has registered. */
    public static final String REGISTERED_ACTION = PACKAGE + ".REGISTERED";

    private Target() {}
}
