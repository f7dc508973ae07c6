package io.jenkins.plugins.devicebenchmark.runner.load;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.workload.Seconds;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The timing of a System Load run.
 *
 * @param duration of each phase, alone or loaded
 * @param warmup how long the workload runs in each round before its phase begins
 */
public record Timing(int rounds, Seconds duration, Seconds warmup) {
    public static final int STANDARD_ROUNDS = 5;
    public static final Seconds STANDARD_DURATION = new Seconds(30);
    private static final int MOST_ROUNDS = 1000;
    private static final int HALF_TENTHS = 10;

    public Timing {
        if (rounds < 1 || rounds > MOST_ROUNDS) {
            throw new InputException("--rounds must be from 1 to " + MOST_ROUNDS + ", not " + rounds + ".");
        }
        if (duration.tenths() == 0) {
            throw new InputException("--duration must be at least 0.1 seconds.");
        }
    }

    /** @param warmup a third of the duration when empty */
    public static Timing of(int rounds, Seconds duration, Optional<Seconds> warmup) {
        return new Timing(rounds, duration, warmup.orElseGet(() -> thirdOf(duration)));
    }

    /** One short round, with the whole warm-up. */
    Timing ofHalf() {
        return new Timing(1, new Seconds(Math.min(duration.tenths(), HALF_TENTHS)), warmup);
    }

    /** The settings that differ from the standard. */
    Map<String, String> parameters() {
        Map<String, String> parameters = new TreeMap<>();
        if (rounds != STANDARD_ROUNDS) {
            parameters.put("rounds", String.valueOf(rounds));
        }
        if (!duration.equals(STANDARD_DURATION)) {
            parameters.put("duration", duration.toString());
        }
        if (!warmup.equals(thirdOf(duration))) {
            parameters.put("warmup", warmup.toString());
        }
        return parameters;
    }

    List<String> arguments() {
        return List.of(
                "--rounds=" + rounds,
                "--phase-ms=" + duration.toDuration().toMillis(),
                "--warmup-ms=" + warmup.toDuration().toMillis());
    }

    int phases() {
        return 2 * rounds + 1;
    }

    Duration longestPhase() {
        return duration.toDuration().plus(warmup.toDuration());
    }

    Duration total() {
        return duration.toDuration()
                .multipliedBy(phases())
                .plus(warmup.toDuration().multipliedBy(rounds));
    }

    private static Seconds thirdOf(Seconds duration) {
        return new Seconds(duration.tenths() / 3);
    }
}
