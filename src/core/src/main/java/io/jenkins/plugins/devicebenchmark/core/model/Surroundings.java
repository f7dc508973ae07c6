package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.OptionalDouble;

/**
 * How the device was doing while a run was made.
 *
 * @param otherLoad the percentage of the device that other programs took; empty where the system does not tell
 * @param disturbed whether that was enough to matter to the run's workload
 * @param yardstickMillis how long a short, fixed piece of our own work took
 */
public record Surroundings(OptionalDouble otherLoad, boolean disturbed, OptionalDouble yardstickMillis) {
    /** Of a run that nobody watched, such as an imported one. */
    public static final Surroundings UNKNOWN = new Surroundings(OptionalDouble.empty(), false, OptionalDouble.empty());

    public Surroundings {
        if (yardstickMillis.stream().anyMatch(millis -> !(millis > 0))) {
            throw new IllegalArgumentException("A yardstick must take some time");
        }
    }
}
