package io.jenkins.plugins.devicebenchmark.android.utils;

import android.content.Intent;
import android.os.Bundle;
import android.os.IBinder;
import android.os.Parcel;
import android.os.RemoteException;
import android.util.Log;

/**
 * Sends the present time to the {@link TimeReceiver} that an Intent or a Bundle carries. {@link System#nanoTime()} is
 * one monotonic clock for all processes, and is read before anything else, even before the extras are unpacked.
 */
public final class Times {
    static final String EXTRA = "devbench.timeReceiver";
    static final String INTERFACE = "io.jenkins.plugins.devicebenchmark.android.utils.TimeReceiver";
    static final int SEND = IBinder.FIRST_CALL_TRANSACTION;

    private static final String LOG_TAG = "devbench";

    private Times() {}

    public static void send(Intent intent, String tag) {
        long nanos = System.nanoTime();
        send(intent.getExtras(), tag, nanos);
    }

    public static void send(Bundle extras, String tag) {
        send(extras, tag, System.nanoTime());
    }

    /** A time that cannot be sent is the test's error, and must not crash the target as well. */
    private static void send(Bundle extras, String tag, long nanos) {
        IBinder receiver = extras == null ? null : extras.getBinder(EXTRA);
        if (receiver == null) {
            Log.w(LOG_TAG, "No receiver was passed for the time of " + tag);
            return;
        }
        Parcel data = Parcel.obtain();
        try {
            data.writeInterfaceToken(INTERFACE);
            data.writeString(tag);
            data.writeLong(nanos);
            receiver.transact(SEND, data, null, IBinder.FLAG_ONEWAY);
        } catch (RemoteException e) {
            Log.w(LOG_TAG, "The test is gone, and cannot take the time of " + tag, e);
        } finally {
            data.recycle();
        }
    }
}
