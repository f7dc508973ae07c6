package io.jenkins.plugins.devicebenchmark.android.tests.harness;

import android.app.Activity;
import android.app.Instrumentation;
import android.os.Bundle;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;

/**
 * Runs a JUnit suite for {@code am instrument -w -r}. It takes the arguments of {@link Settings}, and like Android's own
 * runner {@code class} to choose tests and {@code log true} to list them.
 */
public abstract class LatencyInstrumentation extends Instrumentation {
    private static final AtomicReference<LatencyInstrumentation> CURRENT = new AtomicReference<>();

    private final Class<?>[] classes;
    private Bundle arguments = new Bundle();

    protected LatencyInstrumentation(Class<?>... classes) {
        this.classes = classes.clone();
    }

    /** JUnit makes the tests, so they cannot be handed it. */
    static LatencyInstrumentation current() {
        return CURRENT.get();
    }

    Settings settings() {
        return new Settings(arguments);
    }

    @Override
    public void onCreate(Bundle given) {
        if (given != null) {
            arguments = given;
        }
        CURRENT.set(this);
        start();
    }

    @Override
    public void onStart() {
        Request all = Request.classes(classes);
        ClassFilter filter = new ClassFilter(arguments.getString("class", ""));
        List<Description> tests = filter.testsOf(all.getRunner().getDescription());
        StatusListener listener = new StatusListener(this, tests.size());
        int failures = 0;
        if (Boolean.parseBoolean(arguments.getString("log"))) {
            for (Description test : tests) {
                listener.testStarted(test);
                listener.testFinished(test);
            }
        } else if (!tests.isEmpty()) {
            JUnitCore junit = new JUnitCore();
            junit.addListener(listener);
            Result result = junit.run(all.filterWith(filter));
            failures = result.getFailureCount();
        }
        Bundle summary = new Bundle();
        summary.putString(REPORT_KEY_STREAMRESULT, "Tests: " + tests.size() + ", failures: " + failures + "\n");
        finish(Activity.RESULT_OK, summary);
    }
}
