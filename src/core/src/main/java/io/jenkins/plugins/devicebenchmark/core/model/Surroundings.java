package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * How the device was doing while a run was made.
 *
 * @param otherLoad the percentage of the device that other programs took; empty where the system does not tell
 * @param disturbed whether that was enough to matter to the run's workload
 * @param yardstickMillis how long a short, fixed piece of our own work took, which other load does not change
 * @param otherLoadCost the percentage of its speed that the workload is likely to have lost to other programs
 */
public record Surroundings(
        OptionalDouble otherLoad, boolean disturbed, OptionalDouble yardstickMillis, OptionalDouble otherLoadCost) {
    /** Of a run that nobody watched, such as an imported one. */
    public static final Surroundings UNKNOWN = new Surroundings(OptionalDouble.empty(), false, OptionalDouble.empty());

    /** The fact of a disturbed run that names the busiest other programs. */
    public static final String DISTURBED_BY = "disturbedBy";

    public Surroundings {
        if (yardstickMillis.stream().anyMatch(millis -> !(millis > 0))) {
            throw new IllegalArgumentException("A yardstick must take some time");
        }
        if (DoubleStream.concat(otherLoad.stream(), otherLoadCost.stream())
                .anyMatch(percent -> !(percent >= 0 && percent <= 100))) {
            throw new IllegalArgumentException("Other load and its cost must be percentages from 0 to 100");
        }
    }

    /** Without an estimate of what the load cost. */
    public Surroundings(OptionalDouble otherLoad, boolean disturbed, OptionalDouble yardstickMillis) {
        this(otherLoad, disturbed, yardstickMillis, OptionalDouble.empty());
    }
}
