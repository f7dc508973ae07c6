package io.jenkins.plugins.devicebenchmark.runner.latency;

import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where instrumented tests come from, and how they are run. */
public interface Suite {
    /** Gets it onto the device, and returns the package or component of its runner if that is known. */
    Optional<String> install(Device device, Progress progress) throws LabFault, InterruptedException;

    /** The APKs among which the runner is, if it has no name. */
    List<Path> apks();

    /** For {@code am instrument -e}. */
    Map<String, String> arguments();

    /** Whether the arguments may keep tests from being listed, which then are not missing. */
    boolean mayFilter();

    /** The same for the same settings, on any agent. */
    String identity();

    Duration limitOfOneTest();

    Duration typicalTest();

    /** The key of a test, or with {@code *} in the name a pattern of keys. */
    SeriesKey key(String profile, String testPackage, String name);

    /** For one half of a pair. A test that decides its own iterations runs whole. */
    default Suite ofHalf() {
        return this;
    }

    /** A series as the test has reported it, in the unit in which it is kept. */
    default Series convert(Series reported) {
        return reported;
    }
}
