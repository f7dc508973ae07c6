package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.model.Caps;
import io.jenkins.plugins.devicebenchmark.runner.Recorded;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Waits on a made-up clock, for a phone that is cool up to 34 °C. */
class RestTest {
    private static final int FULL = 100;

    private final List<String> said = new ArrayList<>();
    private AtRest known = AtRest.UNKNOWN;
    private Instant date = Instant.EPOCH;
    private double wanted = Double.POSITIVE_INFINITY;
    private boolean ignoreThermal;

    private static Condition phone(double celsius, int percent) {
        return new Condition(
                "",
                true,
                "",
                Battery.NONE,
                new Thermal(Thermal.State.COOL, OptionalDouble.of(celsius)),
                List.of(),
                new Throttles(
                        List.of(new Throttles.Ceiling("cpu7", "", "", percent, FULL)), Map.of(), OptionalDouble.of(34)),
                OptionalLong.empty());
    }

    private int secondsWaited(IntFunction<Condition> atSecond) throws LabFault {
        Fitness fitness = new Fitness(0, 0, Duration.ofSeconds(600), OptionalDouble.empty(), ignoreThermal, false);
        Rest rest = new Rest(
                "A1", fitness, new Rest.Aim(Optional.of(Caps.NONE), OptionalDouble.of(wanted)), known, said::add);
        try {
            int second = 0;
            while (rest.hindrance(atSecond.apply(second), Duration.ofSeconds(second), date)
                    .isPresent()) {
                second++;
            }
            return second;
        } finally {
            known = rest.known();
        }
    }

    @Test
    void shouldWaitUntilWellUnderTheFirstThresholdOrAsCoolAsTheLaunchNeeds() throws LabFault {
        assertThat(secondsWaited(second -> phone(34, FULL))).isZero();
        assertThat(secondsWaited(second -> phone(37 - second / 10.0, FULL))).isEqualTo(30);
        wanted = 31;
        assertThat(secondsWaited(second -> phone(37 - second / 10.0, FULL))).isEqualTo(60);
        assertThat(said).isEmpty();
    }

    @Test
    void shouldMeasureAPhoneThatHasStoppedCoolingAndNotWaitForThatAgain() throws LabFault {
        assertThat(secondsWaited(second -> phone(35, FULL))).isEqualTo(60);
        assertThat(said).singleElement().asString().contains("stopped cooling at 35.0 C");

        assertThat(secondsWaited(second -> phone(35.3, FULL))).isZero();
        assertThat(secondsWaited(second -> phone(36.5 - second / 10.0, FULL))).isEqualTo(10);
    }

    @Test
    void shouldAimAsLowAgainOnceThePhoneHasBeenCooler() throws LabFault {
        secondsWaited(second -> phone(36, FULL));
        secondsWaited(second -> phone(28, FULL));

        assertThat(secondsWaited(second -> phone(36 - second / 10.0, FULL))).isEqualTo(20);
    }

    @Test
    void shouldNotTakeThePeakAfterTheWorkForTheEndOfCooling() throws LabFault {
        assertThat(secondsWaited(second -> phone(37 - Math.abs(second - 30) / 20.0, FULL)))
                .isEqualTo(90);
    }

    @Test
    void shouldMeasureAPhoneThatCoolsTooSlowlyButHasNoCap() throws LabFault {
        assertThat(secondsWaited(second -> phone(38 - second / 200.0, FULL))).isEqualTo(600);
        assertThat(said).singleElement().asString().contains("still warm");
    }

    @Test
    void shouldWaitForACapThatIsLiftedStepByStepOnACoolPhone() throws LabFault {
        assertThat(secondsWaited(second -> phone(33, Math.min(FULL, 40 + second / 7 * 4))))
                .isEqualTo(105);
        assertThat(known.standing()).isEqualTo(Caps.NONE);
    }

    @Test
    void shouldAcceptACapThatStaysOnACoolPhoneButNoDeeperOne() throws LabFault {
        assertThat(secondsWaited(second -> phone(30, 70))).isEqualTo(60);
        assertThat(said).singleElement().asString().contains("stays capped (cpu7 at 70%) at 30.0 C");

        assertThat(secondsWaited(second -> phone(30, 70))).isZero();
        assertThat(secondsWaited(second -> phone(30, second < 20 ? 45 : 70))).isEqualTo(20);
    }

    @Test
    void shouldNotWaitOutTheWholeTimeForACapThatOnlyWavers() throws LabFault {
        assertThat(secondsWaited(second -> phone(30, 90 + second % 3))).isEqualTo(62);
    }

    @Test
    void shouldRefuseAWarmCappedPhoneUntilTheVerySameCapHasStoodForAnHour() throws LabFault {
        for (int percent : List.of(45, 60, 60)) {
            date = date.plusSeconds(3000);
            assertThatThrownBy(() -> secondsWaited(second -> phone(36, percent)))
                    .hasMessageContainingAll(
                            "A1 is capped (cpu7 at " + percent + "%) at 36.0 C", "Improve its cooling");
        }
        date = date.plusSeconds(3000);

        assertThat(secondsWaited(second -> phone(36, 60))).isEqualTo(600);
        assertThat(secondsWaited(second -> phone(36, 60))).isZero();
    }

    @Test
    void shouldNotWaitWhenToldToIgnoreHeat() throws LabFault {
        ignoreThermal = true;

        assertThat(secondsWaited(second -> phone(38, 45))).isZero();
    }

    @Test
    void shouldKeepWhatItKnowsAndShrugOffADamagedFile(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("at-rest.json");
        Caps caps = Caps.parse("cpu7 at 45%, gpufreq at step 2").orElseThrow();
        AtRest all = new AtRest(OptionalDouble.of(35.5), caps, Optional.of(new AtRest.Suspect(caps, date)));
        all.write(file);

        assertThat(AtRest.read(file)).isEqualTo(all);
        assertThat(AtRest.read(Files.writeString(file, "{\"formatVersion\": 1, \"cel")))
                .isEqualTo(AtRest.UNKNOWN);
    }

    /** A file that cannot be read counts as empty, so only its values show that it was. */
    @Test
    void shouldReadWhatWasRecordedOfAPhoneAtRest() {
        AtRest recorded = AtRest.read(Recorded.file("at-rest.json"));

        assertThat(recorded.celsius()).hasValue(35);
        assertThat(recorded.standing().text()).isEqualTo("cpu8 at 67%");
        assertThat(recorded.suspect().orElseThrow().caps().text()).isEqualTo("cpu0 at 87%, cpu4 at 69%, cpu7 at 64%");
        assertThat(recorded.suspect().orElseThrow().since()).isEqualTo("2027-01-02T09:52:43.560542227Z");
    }
}
