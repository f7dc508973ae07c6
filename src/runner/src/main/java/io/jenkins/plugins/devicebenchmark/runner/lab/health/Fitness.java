package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The condition in which a device may be measured.
 *
 * @param coolDown how long to wait for a hot device
 * @param maxCelsius a temperature above which no run starts; it also serves a phone that has no thermal status
 * @param ignoreThermal measure however hot the device is, and only record it
 * @param ignoreLoad measure however busy the device is, and only record it
 */
public record Fitness(
        int minBatteryPercent,
        int minFreeMegabytes,
        Duration coolDown,
        OptionalDouble maxCelsius,
        boolean ignoreThermal,
        boolean ignoreLoad) {

    public static Fitness of(Options given) {
        return new Fitness(
                given.get(LabOptions.MIN_BATTERY),
                given.get(LabOptions.MIN_FREE_MB),
                given.seconds(LabOptions.COOL_DOWN),
                given.find(LabOptions.MAX_TEMPERATURE).map(OptionalDouble::of).orElse(OptionalDouble.empty()),
                given.has(LabOptions.IGNORE_THERMAL),
                given.has(LabOptions.IGNORE_LOAD));
    }

    /** Reads what {@link #addTo} wrote in a lease's file. */
    public static Fitness from(JsonNode json) {
        return new Fitness(
                json.get("minBattery").integer(),
                json.get("minFreeMb").integer(),
                Duration.ofSeconds(json.get("coolDownSeconds").integer()),
                json.findNumber("maxTemperature"),
                json.get("ignoreThermal").bool(),
                json.find("ignoreLoad").map(JsonNode::bool).orElse(false));
    }

    public void addTo(JsonObject json) {
        json.addProperty("minBattery", minBatteryPercent);
        json.addProperty("minFreeMb", minFreeMegabytes);
        json.addProperty("coolDownSeconds", coolDown.toSeconds());
        maxCelsius.ifPresent(celsius -> json.addProperty("maxTemperature", celsius));
        json.addProperty("ignoreThermal", ignoreThermal);
        json.addProperty("ignoreLoad", ignoreLoad);
    }

    LabFault unknown(String serial, Thermal thermal) {
        return new LabFault(serial + " does not report whether it is hot, so nothing was measured on it. "
                + (maxCelsius.isPresent()
                        ? "It reports no temperature to compare with " + LabOptions.MAX_TEMPERATURE + ". "
                        : "")
                + (thermal.celsius().isPresent()
                        ? "Give " + LabOptions.MAX_TEMPERATURE + " to go by its temperature, or "
                        : "Give ")
                + LabOptions.IGNORE_THERMAL + " to measure regardless.");
    }

    /** Why a run that saw this must be discarded, if it must. Growing warmer without throttling is no reason. */
    public Optional<String> spoils(Thermal thermal, Identity identity) {
        if (isThrottled(thermal)) {
            return Optional.of("throttled" + thermal.atDegrees());
        }
        return isUnknown(thermal, identity) ? Optional.of("stopped telling whether it is hot") : Optional.empty();
    }

    boolean isThrottled(Thermal thermal) {
        return !ignoreThermal && thermal.state() == Thermal.State.THROTTLED;
    }

    boolean isHot(Thermal thermal) {
        return !ignoreThermal
                && (thermal.state() == Thermal.State.THROTTLED
                        || thermal.celsius().orElse(Double.NEGATIVE_INFINITY)
                                > maxCelsius.orElse(Double.POSITIVE_INFINITY));
    }

    /** Emulators and virtual machines have no sensors at all. Their results say "unknown". */
    boolean isUnknown(Thermal thermal, Identity identity) {
        if (ignoreThermal) {
            return false;
        }
        if (maxCelsius.isPresent()) {
            return thermal.celsius().isEmpty();
        }
        return thermal.state() == Thermal.State.UNKNOWN && identity.android() && !identity.emulator();
    }

    /** @throws LabFault if it lacks charge or space, which waiting for it to cool does not mend */
    public void checkSupplies(String serial, Condition now) throws LabFault {
        int percent = now.battery().percent().orElse(100);
        if (percent < minBatteryPercent) {
            throw new LabFault(serial + " has " + percent + "% battery, and " + minBatteryPercent
                    + "% is required. Charge it, or lower " + LabOptions.MIN_BATTERY + ".");
        }
        long free = now.freeMegabytes().orElse(Long.MAX_VALUE);
        if (free < minFreeMegabytes) {
            throw new LabFault(serial + " has " + free + " MB free, and " + minFreeMegabytes
                    + " MB are required. Delete some files, or lower " + LabOptions.MIN_FREE_MB + ".");
        }
    }
}
