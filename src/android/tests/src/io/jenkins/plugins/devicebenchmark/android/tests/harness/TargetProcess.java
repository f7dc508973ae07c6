package io.jenkins.plugins.devicebenchmark.android.tests.harness;

import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.ServiceConnection;
import android.os.IBinder;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import io.jenkins.plugins.devicebenchmark.android.utils.TimeReceiver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Starts and stops the target app's process, and holds the connections to it, which keep Android from freezing it. */
final class TargetProcess {
    private static final String EXEMPT = "cmd deviceidle whitelist ";
    private static final long POLL_MILLIS = 20;

    private final Context context;
    private final Shell shell;
    private final Settings settings;
    private final List<ServiceConnection> connections = new ArrayList<>();

    TargetProcess(Context context, Shell shell, Settings settings) {
        this.context = context;
        this.shell = shell;
        this.settings = settings;
    }

    /** Since Android 8 nobody may start a service of an app in the background, unless that app is exempt. */
    void allowBackgroundStarts() throws IOException {
        if (!shell.run("pm path " + Target.PACKAGE).startsWith("package:")) {
            throw new IOException(Target.PACKAGE + " is not installed. Install test-app.apk, then tests.apk.");
        }
        shell.run(EXEMPT + "+" + Target.PACKAGE);
    }

    void restrictBackgroundStarts() throws IOException {
        shell.run(EXEMPT + "-" + Target.PACKAGE);
    }

    void start() throws IOException, InterruptedException, TimeoutException {
        TimeReceiver times = new TimeReceiver();
        bind(new Intent().setClassName(Target.PACKAGE, Target.ANCHOR_SERVICE), times, "target-started");
        times.take("target-started", settings.timeoutMillis);
        // This also proves that stop() can see the process.
        if (!running()) {
            throw new IOException("The target has started, but 'pidof' does not show it. Look in logcat for a crash.");
        }
        Thread.sleep(settings.pauseMillis);
    }

    void stop() throws IOException, InterruptedException, TimeoutException {
        // The system would start the process again for a connection that is left.
        connections.forEach(context::unbindService);
        connections.clear();
        shell.run("am force-stop " + Target.PACKAGE);
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(settings.timeoutMillis);
        do {
            if (System.nanoTime() - end > 0) {
                throw new TimeoutException("The target is still running " + settings.timeoutMillis
                        + " ms after 'am force-stop'. Look in logcat for what starts it.");
            }
            Thread.sleep(POLL_MILLIS);
        } while (running());
        Thread.sleep(settings.pauseMillis);
    }

    /** Binds until the next {@link #stop()}, and adds the time of the connection under the tag. */
    void bind(Intent intent, TimeReceiver times, String tag) {
        ServiceConnection connection = new ServiceConnection() {
            @Override
            public void onServiceConnected(ComponentName name, IBinder service) {
                times.add(tag, System.nanoTime());
            }

            @Override
            public void onServiceDisconnected(ComponentName name) {
                // A target that has died sends no time, which is the error.
            }
        };
        // Android wants it unbound even if the binding fails.
        boolean found = context.bindService(intent, connection, Context.BIND_AUTO_CREATE);
        connections.add(connection);
        if (!found) {
            throw new IllegalStateException(intent.getComponent() + " was not found. Check the target's manifest.");
        }
    }

    private boolean running() throws IOException {
        return !shell.run("pidof " + Target.PACKAGE).isEmpty();
    }
}
