package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Looks at a device now and then during a launch, to catch throttling that is over by its end. */
public final class ThermalWatch implements AutoCloseable {
    private final AtomicReference<String> finding = new AtomicReference<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread thread;

    private ThermalWatch(Device device, Duration interval, Function<Condition, Optional<String>> judge) {
        thread = new Thread(() -> watch(device, interval, judge), "thermal watch");
        thread.setDaemon(true);
    }

    /** A device without sensors is left in peace. */
    public static ThermalWatch start(
            Device device, Condition before, Duration interval, Function<Condition, Optional<String>> judge) {
        ThermalWatch watch = new ThermalWatch(device, interval, judge);
        if (before.thermal().state() != Thermal.State.UNKNOWN) {
            watch.thread.start();
        }
        return watch;
    }

    /** Ends the watch, and returns the first thing that it saw against the launch. */
    public Optional<String> finish() throws InterruptedException {
        close();
        thread.join();
        return Optional.ofNullable(finding.get());
    }

    @Override
    public void close() {
        ended.countDown();
    }

    private void watch(Device device, Duration interval, Function<Condition, Optional<String>> judge) {
        try {
            while (finding.get() == null && !ended.await(interval.toMillis(), TimeUnit.MILLISECONDS)) {
                judge.apply(Condition.read(device)).ifPresent(finding::set);
            }
        } catch (LabFault e) {
            finding.set("stopped answering for a while");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
