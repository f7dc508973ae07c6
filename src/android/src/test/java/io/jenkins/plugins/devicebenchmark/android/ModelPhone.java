package io.jenkins.plugins.devicebenchmark.android;

import android.app.Application;
import android.app.Service;
import android.content.BroadcastReceiver;
import android.content.ComponentName;
import android.content.ContentResolver;
import android.content.ContextWrapper;
import android.content.Intent;
import android.content.ServiceConnection;
import android.content.pm.ComponentInfo;
import android.content.pm.PackageManager;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import android.os.Parcel;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.robolectric.Robolectric;
import org.robolectric.Shadows;
import org.robolectric.android.controller.ServiceController;

/**
 * The activity manager that Robolectric lacks, as the tests' Context. It runs the target's real components on the main
 * thread as its APK declares them, keeps track of a process, and refuses what Android refuses.
 */
final class ModelPhone extends ContextWrapper {
    static final long PROCESS_START_NANOS = 20_000_000;

    /** What was asked of the target, each with whether its process was running. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    final List<ServiceConnection> connections = new ArrayList<>();
    volatile boolean installed = true;
    volatile boolean exempt;
    volatile boolean running;
    volatile boolean survivesStop;
    volatile boolean losesBroadcasts;

    private final Handler main = new Handler(Looper.getMainLooper());
    private final Map<ComponentName, ServiceController<? extends Service>> services = new HashMap<>();
    private final Map<ComponentName, IBinder> binders = new HashMap<>();

    ModelPhone(Application target) {
        super(target);
        Shadows.shadowOf(target).grantPermissions(Target.PERMISSION);
    }

    String shell(String command) throws Exception {
        switch (command.replace(Target.PACKAGE, "TARGET")) {
            case "pm path TARGET":
                return installed ? "package:/data/app/base.apk\n" : "";
            case "pidof TARGET":
                return running ? "4242\n" : "";
            case "cmd deviceidle whitelist +TARGET":
            case "cmd deviceidle whitelist -TARGET":
                exempt = command.contains("+");
                return "";
            case "am force-stop TARGET":
                FutureTask<Void> stop = new FutureTask<>(this::kill, null);
                if (!main.post(stop)) {
                    throw new AssertionError("The main looper has ended");
                }
                stop.get(20, TimeUnit.SECONDS);
                return "";
            default:
                throw new AssertionError("Unknown command: " + command);
        }
    }

    private void kill() {
        services.values().forEach(ServiceController::destroy);
        services.clear();
        binders.clear();
        running = survivesStop || !connections.isEmpty();
    }

    @Override
    public ComponentName startService(Intent intent) {
        if (!exempt) {
            throw new IllegalStateException("Not allowed to start service: app is in background");
        }
        Intent copy = parcelled(intent);
        deliver("start", () -> service(copy).get().onStartCommand(copy, 0, 1));
        return intent.getComponent();
    }

    @Override
    public boolean bindService(Intent intent, ServiceConnection connection, int flags) {
        Intent copy = parcelled(intent);
        ComponentName name = copy.getComponent();
        connections.add(connection);
        deliver(
                Target.ANCHOR_SERVICE.equals(name.getClassName()) ? "anchor" : "bind",
                () -> connection.onServiceConnected(
                        name,
                        binders.computeIfAbsent(name, key -> service(copy).get().onBind(copy))));
        return true;
    }

    @Override
    public void unbindService(ServiceConnection connection) {
        if (!connections.remove(connection)) {
            throw new IllegalArgumentException("Service not registered");
        }
    }

    @Override
    public void sendBroadcast(Intent intent) {
        Intent copy = parcelled(intent);
        if (losesBroadcasts || (!running && (copy.getFlags() & Intent.FLAG_INCLUDE_STOPPED_PACKAGES) == 0)) {
            return;
        }
        if (copy.getComponent() == null) {
            note("registered");
            super.sendBroadcast(copy);
            return;
        }
        deliver("manifest", () -> {
            try {
                exported(getPackageManager().getReceiverInfo(copy.getComponent(), 0), BroadcastReceiver.class)
                        .getConstructor()
                        .newInstance()
                        .onReceive(getBaseContext(), copy);
            } catch (PackageManager.NameNotFoundException | ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        });
    }

    /** Robolectric itself makes the provider, from the manifest. */
    @Override
    public ContentResolver getContentResolver() {
        note("provider");
        running = true;
        return super.getContentResolver();
    }

    private void note(String request) {
        requests.add(request + (running ? " running" : " stopped"));
    }

    private void deliver(String request, Runnable action) {
        note(request);
        main.post(() -> {
            for (long end = System.nanoTime() + PROCESS_START_NANOS; !running; running = System.nanoTime() > end) {
                LockSupport.parkNanos(1_000_000);
            }
            action.run();
        });
    }

    private ServiceController<? extends Service> service(Intent intent) {
        return services.computeIfAbsent(intent.getComponent(), name -> {
            try {
                return Robolectric.buildService(exported(getPackageManager().getServiceInfo(name, 0), Service.class))
                        .create();
            } catch (PackageManager.NameNotFoundException | ClassNotFoundException e) {
                throw new AssertionError(e);
            }
        });
    }

    private static <T> Class<? extends T> exported(ComponentInfo component, Class<T> type)
            throws ClassNotFoundException {
        if (!component.exported) {
            throw new SecurityException(component.name + " is not exported");
        }
        return Class.forName(component.name).asSubclass(type);
    }

    private static Intent parcelled(Intent intent) {
        Parcel parcel = Parcel.obtain();
        intent.writeToParcel(parcel, 0);
        parcel.setDataPosition(0);
        return Intent.CREATOR.createFromParcel(parcel);
    }
}
