package io.jenkins.plugins.devicebenchmark.android;

import android.app.UiAutomation;
import android.content.Context;
import android.os.Bundle;
import android.os.ParcelFileDescriptor;
import io.jenkins.plugins.devicebenchmark.android.tests.harness.LatencyInstrumentation;
import io.jenkins.plugins.devicebenchmark.core.importer.tool.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeSet;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadow.api.Shadow;

/** Runs the harness on a {@link ModelPhone}, and reads what {@code am instrument -r} would print as the runner does. */
final class AmInstrument extends LatencyInstrumentation {
    private final StringBuilder output = new StringBuilder();
    private final ModelPhone phone;

    private AmInstrument(ModelPhone phone, Class<?>... classes) {
        super(classes);
        this.phone = phone;
    }

    /** @param arguments {@code NAME=VALUE} */
    static Instrumentation run(ModelPhone phone, Class<?>[] classes, String... arguments) {
        Bundle bundle = new Bundle();
        bundle.putString("iterations", "3");
        bundle.putString("warmup", "1");
        bundle.putString("pauseMillis", "0");
        for (String argument : arguments) {
            bundle.putString(argument.split("=")[0], argument.split("=")[1]);
        }
        AmInstrument am = new AmInstrument(phone, classes);
        am.onCreate(bundle);
        return Instrumentation.parse(am.output.toString());
    }

    @Override
    public void start() {
        onStart();
    }

    @Override
    public Context getTargetContext() {
        return phone;
    }

    @Override
    public UiAutomation getUiAutomation(int flags) {
        UiAutomation automation = Shadow.newInstanceOf(UiAutomation.class);
        Shadow.<PhoneShell>extract(automation).phone = phone;
        return automation;
    }

    @Override
    public void sendStatus(int code, Bundle status) {
        print("INSTRUMENTATION_STATUS", status, "INSTRUMENTATION_STATUS_CODE: " + code);
    }

    @Override
    public void finish(int code, Bundle result) {
        print("INSTRUMENTATION_RESULT", result, "INSTRUMENTATION_CODE: " + code);
    }

    @SuppressWarnings("deprecation") // As am does it.
    private void print(String heading, Bundle bundle, String end) {
        new TreeSet<>(bundle.keySet())
                .forEach(key -> output.append(heading + ": " + key + "=" + bundle.get(key) + "\n"));
        output.append(end).append('\n');
    }

    /** Leads shell commands to the phone. */
    @Implements(UiAutomation.class)
    public static class PhoneShell {
        private ModelPhone phone;

        @Implementation
        protected ParcelFileDescriptor executeShellCommand(String command) throws Exception {
            Path file = Files.createTempFile(
                    RuntimeEnvironment.getApplication().getCacheDir().toPath(), "shell", "");
            Files.writeString(file, phone.shell(command));
            return ParcelFileDescriptor.open(file.toFile(), ParcelFileDescriptor.MODE_READ_ONLY);
        }
    }
}
