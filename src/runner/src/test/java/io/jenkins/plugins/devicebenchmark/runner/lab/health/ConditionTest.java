package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionTest {
    private static final Path CAPTURES =
            Path.of(System.getProperty("devbench.root", "."), "../shared/data/public/device");

    private static List<String> lines(String text) {
        return List.of(text.split(";"));
    }

    @Test
    void shouldReadOnlyTheBatterysOwnLevel() {
        Battery battery = Battery.ofAndroid(
                lines(
                        "  pad level: -1;  pad present: false;  present: true\r;  level: 90;  scale: 200;  temperature: 245;  Capacity level: -1"));

        assertThat(battery).isEqualTo(new Battery(OptionalInt.of(45), OptionalDouble.of(24.5)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "  present: false;  level: 0;  scale: 100;  temperature: 0",
                "Can't find service: battery",
                "present: true;level: 5;scale: 0"
            })
    void shouldNotTakeNoBatteryForAnEmptyOne(String dump) {
        assertThat(Battery.ofAndroid(lines(dump))).isEqualTo(Battery.NONE);
    }

    @Test
    void shouldNotGoByABatteryTemperatureThatStandsStill() {
        Battery battery = Battery.ofAndroid(lines(
                "  (UPDATES STOPPED -- use 'reset' to restart);present: true;level: 9;scale: 100;temperature: 245"));

        assertThat(battery).isEqualTo(new Battery(OptionalInt.of(9), OptionalDouble.empty()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Thermal Status: 0 | Thermal Status: 0  | COOL
            Thermal Status: 0 | Thermal Status: 1  | THROTTLED
            Thermal Status: 0 | Can't find service | UNKNOWN
            Ready: true       | Ready: false       | UNKNOWN
            Override: false   | Override: true     | UNKNOWN
            HAL 2.0           | HAL 1.0            | UNKNOWN
            HAL 2.0           | HAL AIDL 2         | COOL
            mType=3           | mType=2            | UNKNOWN
            cpu7, mStatus=0   | cpu7, mStatus=3    | THROTTLED
            gpu, mStatus=0    | gpu, mStatus=1     | THROTTLED
            soc, mStatus=0    | soc, mStatus=2     | COOL
            """)
    void shouldCallAPhoneCoolOnlyIfItWouldSayOtherwise(String usual, String changed, Thermal.State expected) {
        String dump = """
                IsStatusOverride: false
                Thermal Status: 0
                Cached temperatures:
                  Temperature{mValue=96.0, mType=0, mName=cpu0, mStatus=3}
                HAL Ready: true
                HAL connection:
                  ThermalHAL 2.0 connected: yes
                Current temperatures from HAL:
                  Temperature{mValue=40.0, mType=0, mName=cpu7, mStatus=0}
                  Temperature{mValue=NaN, mType=1, mName=gpu, mStatus=0}
                  Temperature{mValue=9.0, mType=8, mName=soc, mStatus=0}
                  Temperature{mValue=31.0, mType=3, mName=back, mStatus=0}
                """.replace(usual, changed);

        assertThat(Thermal.ofAndroid(dump.lines().toList(), Battery.NONE).state())
                .isEqualTo(expected);
    }

    @Test
    void shouldReadTheCurrentSkinTemperature() {
        String dump =
                "Cached temperatures:;\tTemperature{mValue=47.0, mType=3, mName=skin, mStatus=0};Current temperatures from HAL:"
                        + ";\tTemperature{mValue=9000.0, mType=7, mName=skin_current, mStatus=0};\tTemperature{mValue=22.0, mType=3, mName=BATTERY, mStatus=0}"
                        + ";\tTemperature{mValue=33.25, mType=4, mName=SKIN, mStatus=0}";

        assertThat(Thermal.ofAndroid(lines(dump), Battery.NONE).celsius()).hasValue(33.25);
    }

    @ParameterizedTest
    @CsvSource({"cpufreq-cpu0,0,COOL", "cpufreq-cpu0,2,THROTTLED", "pwm-fan,2,UNKNOWN"})
    void shouldCountOnlyCoolingThatCostsSpeed(String type, int state, Thermal.State expected) {
        SystemFiles files = new SystemFiles(lines(
                "/t/zone0/temp:41000;/t/zone1/temp:58500;/t/cool0/type:" + type + ";/t/cool0/cur_state:" + state));

        assertThat(Thermal.ofLinux(files)).isEqualTo(new Thermal(expected, OptionalDouble.of(58.5)));
    }

    /** Output of real phones, which is not ours to ship. The figures were read from it independently. */
    @Test
    void shouldReadCapturesFromPhonesWhereTheyAreAtHand() throws Exception {
        assumeTrue(Files.isDirectory(CAPTURES));
        List<Integer> levels = new ArrayList<>();
        for (String name : List.of("absent", "hammerhead-crlf", "recent", "vendor-pad")) {
            levels.add(Battery.ofAndroid(capture("battery-" + name)).percent().orElse(-1));
        }
        List<String> skins = new ArrayList<>();
        for (String name : List.of("qualcomm", "bcl-sensors", "sdhms")) {
            Thermal thermal = Thermal.ofAndroid(capture("thermalservice-" + name), Battery.NONE);
            skins.add(thermal.word() + " " + thermal.degrees().orElseThrow());
        }
        List<String> models = new ArrayList<>();
        for (String name : List.of("api13-crlf", "api30", "api35")) {
            Identity identity = Identity.ofAndroid("serial", capture("getprop-" + name));
            models.add(identity.name() + " " + identity.api().orElseThrow());
        }

        assertThat(levels).containsExactly(-1, 45, 100, 97);
        assertThat(skins).containsExactly("cool 30.1", "cool 24.8", "cool 25.3");
        assertThat(models).containsExactly("TF201 13", "BE2028 30", "24069PC21I 35");
    }

    private static List<String> capture(String name) throws IOException {
        return List.of(Files.readString(CAPTURES.resolve(name + ".txt")).split("\n"));
    }
}
