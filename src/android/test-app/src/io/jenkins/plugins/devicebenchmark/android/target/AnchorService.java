package io.jenkins.plugins.devicebenchmark.android.target;

import android.app.Service;
import android.content.BroadcastReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import android.os.Binder;
import android.os.IBinder;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;

/**
 * Keeps the process running while a test is bound to it. An unbound process would be cached: Android freezes those, and
 * holds back the broadcasts for their registered receivers.
 */
public final class AnchorService extends Service {
    private final BroadcastReceiver receiver = new TimedReceiver();

    @Override
    public void onCreate() {
        // Android 14 demands the flag, and versions before 13 ignore it.
        registerReceiver(
                receiver, new IntentFilter(Target.REGISTERED_ACTION), Target.PERMISSION, null, RECEIVER_EXPORTED);
    }

    @Override
    public IBinder onBind(Intent intent) {
        return new Binder();
    }

    @Override
    public void onDestroy() {
        unregisterReceiver(receiver);
    }
}
