package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import io.jenkins.plugins.devicebenchmark.core.model.Caps;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Decides, look by look, when one wait for a device to cool is over. It reads neither the device nor a clock. */
final class Rest {
    /** A temperature or a cap has settled when it has reached no new low for this part of the time to cool. */
    private static final int SETTLING_PARTS = 10;

    private static final double STILL_COOLING_CELSIUS = 0.2;

    /** The last half degree above its resting temperature takes a device longest. */
    private static final double NEAR_REST_CELSIUS = 0.5;

    /** A cap of heat moves with the temperature, so one that is the very same this much later is taken to stand. */
    private static final Duration STANDING_AGE = Duration.ofHours(1);

    private final String serial;
    private final Fitness fitness;
    private final Aim aim;
    private final Progress progress;
    private final NavigableMap<Duration, Double> temperatures = new TreeMap<>();
    private AtRest known;
    private Optional<Caps> leastWhileCool = Optional.empty();
    private Duration capsSince = Duration.ZERO;

    /**
     * What is waited for, besides the end of throttling.
     *
     * @param ours the caps that we set ourselves; empty if ours cannot be told from others, so that none is waited for
     * @param celsius a start at or under this, and at or under the device's own cool temperature; empty for any
     */
    record Aim(Optional<Caps> ours, OptionalDouble celsius) {}

    Rest(String serial, Fitness fitness, Aim aim, AtRest known, Progress progress) {
        this.serial = serial;
        this.fitness = fitness;
        this.aim = aim;
        this.known = known;
        this.progress = progress;
    }

    /** With what this wait has added. */
    AtRest known() {
        return known;
    }

    /**
     * Says what the device is while it must still rest, such as {@code throttled at 41.0 C}.
     *
     * @throws LabFault if the time is up, and it may not be measured as it is
     */
    Optional<String> hindrance(Condition now, Duration waited, Instant date) throws LabFault {
        if (fitness.ignoreThermal()) {
            return Optional.empty();
        }
        Thermal thermal = now.thermal();
        thermal.celsius().ifPresent(celsius -> note(celsius, waited));
        boolean late = waited.compareTo(fitness.coolDown()) >= 0;
        if (fitness.isHot(thermal)) {
            String hot = (thermal.state() == Thermal.State.THROTTLED ? "throttled" : "too warm") + thermal.atDegrees();
            if (late) {
                throw notCooled(hot, "");
            }
            return Optional.of(hot);
        }
        Caps caps = aim.ours
                .map(ours -> now.throttles().caps().beyond(ours.deepest(known.standing())))
                .orElse(Caps.NONE);
        if (!caps.isEmpty()) {
            String capped = "capped (" + caps.text() + ")" + thermal.atDegrees();
            if (now.isWarm() ? !standsWhileWarm(caps, capped, late, date) : !standsWhileCool(caps, waited) && !late) {
                return Optional.of(capped);
            }
            known = known.withStanding(known.standing().deepest(caps));
            progress.say(serial + " stays " + capped + " at rest, so it is measured like that, and the results say so."
                    + " A power saver or a setting may be the cause.");
        }
        leastWhileCool = Optional.empty();
        known = known.withSuspect(Optional.empty());
        return warmth(now, waited, late);
    }

    private void note(double celsius, Duration waited) {
        temperatures.put(waited, celsius);
        if (celsius < known.celsius().orElse(Double.NEGATIVE_INFINITY) - STILL_COOLING_CELSIUS) {
            known = known.withCelsius(OptionalDouble.of(celsius));
        }
    }

    /** A cap of heat is lifted step by step, so it may outlast the heat. One that only wavers is not being lifted. */
    private boolean standsWhileCool(Caps caps, Duration waited) {
        Optional<Caps> least = Optional.of(caps.shallowest(leastWhileCool.orElse(caps)));
        if (!least.equals(leastWhileCool)) {
            leastWhileCool = least;
            capsSince = waited;
        }
        return waited.minus(capsSince).compareTo(settling()) >= 0;
    }

    private boolean standsWhileWarm(Caps caps, String capped, boolean late, Instant date) throws LabFault {
        leastWhileCool = Optional.empty();
        if (!late) {
            return false;
        }
        AtRest.Suspect suspect =
                known.suspect().filter(seen -> seen.caps().equals(caps)).orElse(new AtRest.Suspect(caps, date));
        if (Duration.between(suspect.since(), date).compareTo(STANDING_AGE) < 0) {
            known = known.withSuspect(Optional.of(suspect));
            throw notCooled(
                    capped, " If heat is not the cause, a frequency cap is accepted once it has lasted an hour.");
        }
        return true;
    }

    private Optional<String> warmth(Condition now, Duration waited, boolean late) {
        OptionalDouble cool = now.throttles().coolCelsius();
        OptionalDouble celsius = now.thermal().celsius();
        if (aim.celsius.isEmpty() || cool.isEmpty() || celsius.isEmpty()) {
            return Optional.empty();
        }
        double wanted = Math.min(cool.getAsDouble(), aim.celsius.getAsDouble());
        double possible = known.celsius().orElse(Double.NEGATIVE_INFINITY) + NEAR_REST_CELSIUS;
        if (celsius.getAsDouble() <= Math.max(wanted, possible)) {
            return Optional.empty();
        }
        String at = now.thermal().atDegrees();
        if (hasStoppedCooling(celsius.getAsDouble(), waited)) {
            known = known.withCelsius(celsius);
            progress.say(serial + " has stopped cooling" + at + ", and heat does not cap it, so it is measured.");
        } else if (late) {
            progress.say(serial + " is still warm" + at + ", but heat does not cap it, so it is measured.");
        } else {
            return Optional.of("warm" + at);
        }
        return Optional.empty();
    }

    /** The skin goes on warming for a while after the work, so the middle of the time counts too. */
    private boolean hasStoppedCooling(double celsius, Duration waited) {
        return temperatures.size() > 1
                && Stream.of(settling(), settling().dividedBy(2)).allMatch(ago -> {
                    Map.Entry<Duration, Double> then = temperatures.floorEntry(waited.minus(ago));
                    return then != null && then.getValue() - celsius < STILL_COOLING_CELSIUS;
                });
    }

    private Duration settling() {
        return fitness.coolDown().dividedBy(SETTLING_PARTS);
    }

    private LabFault notCooled(String state, String more) {
        return new LabFault(serial + " is " + state + ", and did not cool down in "
                + fitness.coolDown().toSeconds() + " s. Improve its cooling, or wait longer with "
                + LabOptions.COOL_DOWN + "."
                + more);
    }
}
