package io.jenkins.plugins.devicebenchmark.runner.latency;

import java.util.List;

/** How much of an app is alive when it is started. Each has the shell command that brings that about, with the package as $1. */
public enum StartMode {
    /**
     * No process, but the page cache stays as it is. From Android 15 on, an app that was force-stopped is sent
     * BOOT_COMPLETED when it next starts, so its boot receivers may run within the measured time.
     */
    COLD("am force-stop \"$1\"", List.of()),
    /** A process, in which the activity is created anew. Since Android 12 the Back key no longer does that. */
    WARM("input keyevent KEYCODE_HOME", List.of("--activity-clear-task")),
    /** An activity, which comes back to the front. */
    HOT("input keyevent KEYCODE_HOME", List.of());

    private final String reset;
    private final List<String> flags;

    StartMode(String reset, List<String> flags) {
        this.reset = reset;
        this.flags = flags;
    }

    String reset() {
        return reset;
    }

    List<String> flags() {
        return flags;
    }
}
