package io.jenkins.plugins.devicebenchmark.android.utils;

import android.os.Binder;
import android.os.Bundle;
import android.os.Parcel;
import android.os.RemoteException;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Collects the tagged times of one iteration. The next has another receiver, so a late time cannot stray into it. */
public final class TimeReceiver extends Binder {
    private final Map<String, Queue<Long>> times = new TreeMap<>();

    /** Extras that carry this receiver, for {@link Times#send}. */
    public Bundle asExtras() {
        Bundle extras = new Bundle();
        extras.putBinder(Times.EXTRA, this);
        return extras;
    }

    @Override
    protected boolean onTransact(int code, Parcel data, Parcel reply, int flags) throws RemoteException {
        if (code != Times.SEND) {
            return super.onTransact(code, data, reply, flags);
        }
        data.enforceInterface(Times.INTERFACE);
        add(data.readString(), data.readLong());
        return true;
    }

    /** Adds a time that was taken in this process. */
    public synchronized void add(String tag, long nanos) {
        times.computeIfAbsent(tag, key -> new ArrayDeque<>()).add(nanos);
        notifyAll();
    }

    /** Takes the oldest time of a tag, and leaves those of other tags. */
    public synchronized long take(String tag, long limitMillis) throws InterruptedException, TimeoutException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(limitMillis);
        while (!times.containsKey(tag) || times.get(tag).isEmpty()) {
            long left = end - System.nanoTime();
            if (left <= 0) {
                throw new TimeoutException("The time '" + tag + "' did not arrive within " + limitMillis + " ms"
                        + (times.isEmpty() ? "" : ", though " + times.keySet() + " did")
                        + ". Look in logcat for a crash of the target, or for a start that the system refused.");
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return times.get(tag).remove();
    }
}
