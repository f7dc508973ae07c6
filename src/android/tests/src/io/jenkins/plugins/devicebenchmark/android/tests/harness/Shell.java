package io.jenkins.plugins.devicebenchmark.android.tests.harness;

import android.app.Instrumentation;
import android.app.UiAutomation;
import android.os.ParcelFileDescriptor;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;

/** Runs commands with the rights of adb's shell. An app may neither stop another app nor see its process. */
final class Shell {
    private final Instrumentation instrumentation;

    Shell(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /** Waits for the end, and returns the standard output. The command is split at spaces; no shell reads it. */
    String run(String command) throws IOException {
        UiAutomation automation =
                instrumentation.getUiAutomation(UiAutomation.FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES);
        if (automation == null) {
            throw new IOException("The tests have no shell. Start them with 'am instrument -w'.");
        }
        try (BufferedReader output = new BufferedReader(new InputStreamReader(
                new ParcelFileDescriptor.AutoCloseInputStream(automation.executeShellCommand(command)),
                StandardCharsets.UTF_8))) {
            return output.lines().collect(Collectors.joining("\n")).trim();
        }
    }
}
