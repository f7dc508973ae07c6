package io.jenkins.plugins.devicebenchmark.android.target;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import io.jenkins.plugins.devicebenchmark.android.utils.Tags;
import io.jenkins.plugins.devicebenchmark.android.utils.Times;

/** Sends the time of a broadcast. It is in the manifest, and {@link AnchorService} registers one too. */
public final class TimedReceiver extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
        Times.send(intent, Tags.BROADCAST_RECEIVED);
    }
}
