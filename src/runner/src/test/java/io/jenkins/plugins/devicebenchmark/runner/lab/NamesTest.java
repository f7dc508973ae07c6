package io.jenkins.plugins.devicebenchmark.runner.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.device.DeviceLost;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.UsbHub;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Register;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.Recovery;
import io.jenkins.plugins.devicebenchmark.runner.lab.leasing.LabState;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** One phone under two names, and two boards under one, over a real adb. */
@Tag("slow")
class NamesTest {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final String TOKEN = "data/local/tmp/devbench/.token";
    private static final String JUNK = "0123456789ABCDEF";
    private static final String WIFI = "adb-1A2B-x._adb-tls-connect._tcp";

    @TempDir
    Path folder;

    private Agent agent;
    private UsbHub hub;
    private Phone phone;

    @BeforeEach
    void setUp() throws Exception {
        agent = new Agent(LAB, folder);
        hub = new UsbHub(LAB);
        phone = board("Pixel 9");
    }

    @AfterEach
    void unplug() throws IOException {
        hub.close();
    }

    private static Phone board(String model) throws Exception {
        Phone board = LAB.plugIn(model);
        board.setProperty("ro.serialno", JUNK);
        return board;
    }

    /** Through the hub, and without waiting. */
    private Cli take(String owner, Object... options) {
        return agent.acquire(
                owner,
                Stream.concat(Stream.of("--adb-port", hub.port(), "--wait", 0), Stream.of(options))
                        .toArray());
    }

    private String secondName() throws Exception {
        String name = phone.serial().replace("127.0.0.1", "localhost");
        LAB.adb("connect", name);
        return name;
    }

    @Test
    void shouldGiveAPhoneToOneOfTwoThatAskAtOnceByItsTwoNames() throws Exception {
        List<String> names = List.of(phone.serial(), secondName());
        List<Future<Cli>> asking = names.stream()
                .map(name -> Agent.inBackground(() -> agent.acquire(name, "--device", name)))
                .toList();
        Agent.await(() -> {
            LabState state = agent.state();
            return asking.stream().anyMatch(Future::isDone)
                    && state.queue().stream()
                            .anyMatch(ticket -> !ticket.candidates().isEmpty());
        });
        assertThat(agent.state().leases()).hasSize(1);
        int first = names.indexOf(agent.state().leases().get(0).serial());
        assertThat(asking.get(first).get().status()).isZero();
        assertThat(phone.read(Agent.STAY_ON)).as("the other has not cleaned up").isEqualTo("7");
        assertThat(agent.run("devices").out())
                .containsOnlyOnce("Pixel 9")
                .contains("also known as " + names.get(1 - first), "waiting: " + names.get(1 - first));

        agent.release(names.get(first));

        Cli second = asking.get(1 - first).get();
        assertThat(second.out()).as(second.err()).isEqualToIgnoringNewLines(names.get(1 - first));
        assertThat(second.err()).contains(names.get(first) + " is held by");
    }

    @Test
    void shouldCountAPhoneOnceAndPreferUsb() {
        hub.plugIn(phone, "zUSB", "usb:1-1");
        hub.plugIn(phone, WIFI, "");

        Cli two = take("a", "--count", 2);

        assertThat(two.status()).isEqualTo(3);
        assertThat(two.err()).contains("no match for 2 devices", WIFI + " is the same device as zUSB");
        assertThat(phone.root().resolve(Agent.STAY_ON)).doesNotExist();
        assertThat(take("a").out()).isEqualToIgnoringNewLines("zUSB");
    }

    @Test
    void shouldFindTheJournalAndTheProgramsOfACrashedLeaseByTheOtherName() throws Exception {
        phone.write(Agent.STAY_ON, "2\n");
        hub.plugIn(phone, "1A2B", "usb:1-1");
        take("crashed");
        Access usb = agent.state().leases().get(0).access();
        Shell.run(usb.attach(agent.home, "1A2B"), "setsid sleep 600 </dev/null >/dev/null 2>&1 & sleep 0.1");
        Files.delete(agent.home.file("leases.json"));
        hub.unplug("usb:1-1");
        hub.plugIn(phone, WIFI, "");

        assertThat(take("next").err()).contains("Restoring what an earlier lease left changed on " + WIFI);
        assertThat(phone.processes()).isEmpty();
        assertThat(List.of(
                        Files.readString(agent.leaseFile("next")),
                        agent.run("devices", "--json", "--adb-port", hub.port()).out()))
                .as("its results are those of one device")
                .allSatisfy(json -> assertThat(json).contains("id\": \"" + LabHome.idOf("1A2B")));
        assertThat(agent.home.journal("1A2B")).doesNotExist();
        agent.release("next");

        assertThat(phone.read(Agent.STAY_ON)).isEqualTo("2");
    }

    @Test
    void shouldHonourTheLeaseAndTheQuarantineOfAReleaseThatKnewNoOtherNames() throws Exception {
        for (String name : List.of("leases.json", "devices.json")) {
            try (InputStream in = NamesTest.class.getResourceAsStream("v1/" + name)) {
                TextFiles.write(agent.home.file(name), in.readAllBytes());
            }
        }
        hub.plugIn(phone, "1A2B3C4D", "usb:1-1");
        hub.plugIn(phone, WIFI, "");

        assertThat(take("a", "--device", WIFI).err()).contains(WIFI + " is in quarantine (Swollen battery)");
        assertThat(agent.run("devices unquarantine", WIFI).status()).isZero();
        assertThat(take("a", "--device", WIFI).err()).contains("1A2B3C4D is held by nightly #7");
        assertThat(agent.run("devices label", WIFI, "--remove", "cooled").out()).isEqualToIgnoringNewLines("rooted");
        assertThat(new Register(agent.home).all())
                .isEqualTo(Map.of("1A2B3C4D", new Register.Entry(List.of("rooted"), Optional.empty())));
        assertThat(phone.read("state/calls")).doesNotContain("settings put");
    }

    @Test
    void shouldKeepBoardsApartThatHaveOneSerialOneBootAndCopiesOfOneImage() throws Exception {
        Phone copy = board("Pixel 9");
        assertThat(agent.acquire("a", "--device", phone.serial()).status()).isZero();
        for (String file : List.of(TOKEN, "proc/sys/kernel/random/boot_id")) {
            copy.write(file, phone.read(file) + "\n");
        }

        Cli second = agent.acquire("b", "--device", copy.serial(), "--wait", 0);

        assertThat(second.status()).as(second.err()).isZero();
        assertThat(copy.read(TOKEN)).isNotEqualTo(phone.read(TOKEN));
    }

    @Test
    void shouldStillKnowAPhoneThatWasWipedInItsLease() throws Exception {
        hub.plugIn(phone, "1A2B", "usb:1-1");
        take("a");
        Files.delete(phone.root().resolve(TOKEN));
        hub.plugIn(phone, WIFI, "");

        assertThat(take("b", "--device", WIFI).err()).contains("1A2B is held by a");
    }

    @Test
    void shouldLeaveQuarantineAndJournalWithThePhoneWhenItsAddressGoesToAnother() throws Exception {
        phone.write(Agent.STAY_ON, "2\n");
        hub.plugIn(phone, "1A2B", "usb:1-1");
        hub.plugIn(phone, WIFI, "");
        take("crashed", "--device", WIFI);
        Files.delete(agent.home.file("leases.json"));
        agent.run("devices", "--adb-port", hub.port());
        agent.run("devices quarantine", "1A2B", "--reason", "Dropped");
        Phone other = LAB.plugIn("Galaxy S24");
        hub.unplug("");
        hub.plugIn(other, WIFI, "");

        assertThat(take("b", "--device", WIFI).err()).contains("is ready").doesNotContain("Restoring");
        agent.run("devices unquarantine", "1A2B");
        take("c", "--device", "1A2B");
        agent.release("c");

        assertThat(phone.read(Agent.STAY_ON)).isEqualTo("2");
    }

    @Test
    void shouldNotQuarantineAPhoneThatHasLostOnlyOneOfItsConnections() throws Exception {
        hub.plugIn(phone, "1A2B", "usb:1-1");
        hub.plugIn(phone, WIFI, "");
        agent.run("devices", "--adb-port", hub.port());
        hub.unplug("");
        Access access = new Access(hub.port(), Optional.empty(), Duration.ofSeconds(5), Duration.ZERO);
        Recovery recovery =
                new Recovery(agent.home, access, WIFI, Secrets.NONE, line -> {}, () -> access.attach(agent.home, WIFI));

        assertThatThrownBy(() -> recovery.from(new DeviceLost("It is gone.")))
                .hasMessageContaining("still answers as 1A2B");
        assertThat(new Register(agent.home).all()).isEmpty();
    }

    @Test
    void shouldLeaseBoardsWithOneSerialByTheirPorts() throws Exception {
        hub.plugIn(phone, JUNK, "usb:1-1");
        hub.plugIn(board("Devkit"), JUNK, "usb:1-2.4");

        assertThat(take("a", "--device", JUNK).err()).contains("two or more devices share", "usb:1-1 or usb:1-2.4");
        assertThat(take("a", "--model", "Devkit").out()).isEqualToIgnoringNewLines("usb:1-2.4");
        hub.unplug("usb:1-1");
        assertThat(take("b", "--device", JUNK).err()).contains("usb:1-2.4 is held by a");
        hub.plugIn(phone, JUNK, "usb:1-1");
        phone.setBattery(3);
        assertThat(agent.run("doctor", "--adb-port", hub.port(), "--device", "usb:1-1")
                        .out())
                .containsPattern(
                        "warning +Serial and connections +It shares its serial.* its USB port.*\\R +Leave it in that port");
    }

    @Test
    void shouldBlameNoBoardWhenAdbCannotTellTwoApart() throws Exception {
        hub.plugIn(phone, JUNK, "");
        take("a");
        hub.plugIn(phone, JUNK, "");

        Cli refused = agent.acquire("b", "--adb-port", hub.port(), "--device", JUNK, "--device-timeout", 3600);
        Recovery recovery = new Recovery(
                agent.home,
                new Access(hub.port(), Optional.empty(), Duration.ofSeconds(1), Duration.ofHours(1)),
                JUNK,
                Secrets.NONE,
                line -> {},
                () -> agent.state().leases().get(0).access().attach(agent.home, JUNK));

        assertThat(refused.status()).isEqualTo(3);
        assertThat(refused.err()).contains(JUNK + " is a serial that two or more devices share", "Unplug or rename");
        assertThatThrownBy(() -> recovery.from(new DeviceLost("It is gone.")))
                .hasMessageContaining("A second device with the serial " + JUNK);
        assertThat(new Register(agent.home).all()).isEmpty();
    }
}
