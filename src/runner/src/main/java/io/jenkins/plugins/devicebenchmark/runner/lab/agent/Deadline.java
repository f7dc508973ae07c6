package io.jenkins.plugins.devicebenchmark.runner.lab.agent;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A point in time that changes of the wall clock do not move. */
public final class Deadline {
    private final long endNanos;

    private Deadline(long endNanos) {
        this.endNanos = endNanos;
    }

    public static Deadline in(Duration duration) {
        return new Deadline(System.nanoTime() + duration.toNanos());
    }

    public boolean passed() {
        return System.nanoTime() - endNanos >= 0;
    }

    /** Sleeps for the interval, or until the deadline if that is sooner. False if it had passed already. */
    public boolean pause(Duration interval) throws InterruptedException {
        long left = endNanos - System.nanoTime();
        if (left <= 0) {
            return false;
        }
        TimeUnit.NANOSECONDS.sleep(Math.min(left, interval.toNanos()));
        return true;
    }
}
