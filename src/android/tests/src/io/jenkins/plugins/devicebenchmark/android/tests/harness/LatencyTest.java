package io.jenkins.plugins.devicebenchmark.android.tests.harness;

import android.app.Instrumentation;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import io.jenkins.plugins.devicebenchmark.android.utils.TimeReceiver;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.concurrent.TimeoutException;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.rules.TestName;

/**
 * The base of every test. The design follows AOSP's ActivityManagerPerfTests: a test calls a component of the target app,
 * which sends its {@code System.nanoTime()} back through a Binder in the Intent. To add a test:
 *
 * <ol>
 *   <li>Add a component to {@code test-app}, and to its manifest with {@code android:exported="true"}. Have it call
 *       {@code Times.send(intent, TAG)} at the moment to be timed, as {@code TimedService} does.
 *   <li>Add a subclass of this class to {@code tests}, as {@code ServiceStartTest} is. Each of its methods calls
 *       {@link #repeat} once, with a function that reads the clock, calls the component, and returns the nanoseconds
 *       until {@link #receivedNanos}.
 *   <li>List the class in {@code AllTests}, and run {@code mvn -Pandroid verify}, which runs every test under Robolectric.
 *   <li>Measure it on a phone: {@code bin/devbench run latency --classes CLASS --out results}.
 * </ol>
 */
public abstract class LatencyTest {
    /** The tag of the time at which a {@link #bind} was connected, in this process. */
    protected static final String CONNECTED = "connected";

    private final Instrumentation instrumentation = LatencyInstrumentation.current();
    private final Settings settings = LatencyInstrumentation.current().settings();
    private final TargetProcess target =
            new TargetProcess(instrumentation.getTargetContext(), new Shell(instrumentation), settings);
    private final TestName name = new TestName();
    private TimeReceiver times = new TimeReceiver();
    private boolean measured;

    /** One iteration. What it does before it reads the clock is not measured. */
    @FunctionalInterface
    protected interface Iteration {
        long elapsedNanos() throws Exception;
    }

    @Rule
    public final TestName name() {
        return name;
    }

    @Before
    public final void admitTarget() throws IOException {
        target.allowBackgroundStarts();
    }

    @After
    public final void dismissTarget() throws IOException, InterruptedException, TimeoutException {
        try {
            target.stop();
        } finally {
            target.restrictBackgroundStarts();
        }
    }

    /** Runs the warm-up and the iterations, and reports every sample. Each begins with the target not running. */
    protected final void repeat(Iteration iteration) throws Exception {
        if (measured) {
            throw new IllegalStateException("A test is one series. Give each repeat() a test method of its own.");
        }
        measured = true;
        StringJoiner samples = new StringJoiner(",");
        for (int index = -settings.warmup; index < settings.iterations; index++) {
            stopTarget();
            times = new TimeReceiver();
            long elapsed = iteration.elapsedNanos();
            if (elapsed < 0) {
                throw new IllegalStateException("An iteration took " + elapsed
                        + " ns. Read System.nanoTime() before the action, and subtract it from the time that arrives.");
            }
            if (index >= 0) {
                samples.add(Long.toString(elapsed));
            }
        }
        Bundle report = new Bundle();
        report.putString(name.getMethodName() + "_samples", samples.toString());
        instrumentation.sendStatus(StatusListener.IN_PROGRESS, report);
    }

    protected final Context context() {
        return instrumentation.getTargetContext();
    }

    /** Starts the target's process, lets it settle, and keeps it running for the rest of the iteration. */
    protected final void startTarget() throws IOException, InterruptedException, TimeoutException {
        target.start();
    }

    /** Returns once the target's process is gone and the system has had a moment to settle. */
    protected final void stopTarget() throws IOException, InterruptedException, TimeoutException {
        target.stop();
    }

    /** An Intent for the target that carries this iteration's receiver of times. */
    protected final Intent intent() {
        return new Intent()
                .setPackage(Target.PACKAGE)
                .addFlags(Intent.FLAG_INCLUDE_STOPPED_PACKAGES)
                .putExtras(extras());
    }

    protected final Intent intent(String className) {
        return intent().setClassName(Target.PACKAGE, className);
    }

    /** The receiver of times, for a call that takes no Intent. */
    protected final Bundle extras() {
        return times.asExtras();
    }

    /** Binds for the rest of the iteration. */
    protected final void bind(Intent intent) {
        target.bind(intent, times, CONNECTED);
    }

    /** Waits for the next time with this tag. If none comes within the time limit, that is the test's error. */
    protected final long receivedNanos(String tag) throws InterruptedException, TimeoutException {
        return times.take(tag, settings.timeoutMillis);
    }
}
