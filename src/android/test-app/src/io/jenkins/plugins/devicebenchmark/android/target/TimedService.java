package io.jenkins.plugins.devicebenchmark.android.target;

import android.app.Service;
import android.content.Intent;
import android.os.Binder;
import android.os.IBinder;
import io.jenkins.plugins.devicebenchmark.android.utils.Tags;
import io.jenkins.plugins.devicebenchmark.android.utils.Times;

/** Sends the time when it is started, and when it is first bound. */
public final class TimedService extends Service {
    @Override
    public int onStartCommand(Intent intent, int flags, int startId) {
        Times.send(intent, Tags.SERVICE_STARTED);
        return START_NOT_STICKY;
    }

    @Override
    public IBinder onBind(Intent intent) {
        Times.send(intent, Tags.SERVICE_BOUND);
        return new Binder();
    }
}
