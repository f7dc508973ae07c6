package io.jenkins.plugins.devicebenchmark.runner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.Recorded;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Names;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Register;
import io.jenkins.plugins.devicebenchmark.runner.lab.health.Fitness;
import io.jenkins.plugins.devicebenchmark.runner.lab.leasing.Claimant;
import io.jenkins.plugins.devicebenchmark.runner.lab.leasing.LabState;
import io.jenkins.plugins.devicebenchmark.runner.lab.leasing.LeaseBook;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Journal;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Setup;
import io.jenkins.plugins.devicebenchmark.runner.program.GlSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of format version 1, which an agent may hold while its runner is upgraded. */
class LabFilesTest {
    private static final String SERIAL = "1A2B3C4D";

    @TempDir
    Path folder;

    private LabHome home;

    @BeforeEach
    void copyFixtures() throws IOException {
        home = new LabHome(folder);
        for (String name : List.of(
                "leases.json", "devices.json", "lease.json", "devices/" + LabHome.idOf(SERIAL) + "/restore.json")) {
            try (InputStream in = LabFilesTest.class.getResourceAsStream("v1/" + name)) {
                TextFiles.write(folder.resolve(name), in.readAllBytes());
            }
        }
    }

    @Test
    void shouldKeepADetachedLeaseAndForgetDeadProcesses() throws Exception {
        LabState state = new LeaseBook(home).transact(read -> read);

        assertThat(state.queue()).isEmpty();
        assertThat(state.leases()).singleElement().satisfies(lease -> {
            assertThat(lease.claimant()).isEqualTo(new Claimant("nightly", "nightly #7"));
            assertThat(lease.access().adbPort()).isEqualTo(5038);
            assertThat(lease.processes()).isEmpty();
        });
    }

    @Test
    void shouldReadLabelsAndTheJournal() {
        Journal journal = Journal.open(home, SERIAL);

        assertThat(new Register(home).of(SERIAL).labels()).containsExactly("cooled", "rooted");
        assertThat(new Register(home).of(SERIAL).quarantine().orElseThrow().reason())
                .isEqualTo("Swollen battery");
        assertThat(journal.settings()).containsValue("null");
        assertThat(journal.clockFiles("first boot")).containsValue("1800000");
        assertThat(journal.files()).containsOnlyKeys("/vendor/lib64/driver.so");
    }

    @Test
    void shouldCarryEverySettingThroughALeaseFile() {
        Setup setup = LeaseFile.read(folder.resolve("lease.json"), Secrets.NONE).setup();

        assertThat(setup)
                .isEqualTo(new Setup(
                        Optional.of("rack A"),
                        new Fitness(30, 100, Duration.ofMinutes(10), OptionalDouble.of(35.5), false, false),
                        true,
                        new GlSettings(
                                Optional.of(Path.of("/opt/out/libGL.so")),
                                Optional.empty(),
                                Optional.of("Mali"),
                                Map.of("A", "b")),
                        true));
        assertThat(Setup.from(JsonNode.parse(setup.toJson().toString(), "written"), Secrets.NONE))
                .isEqualTo(setup);
    }

    @Test
    void shouldKnowTheRecordedNamesAndPortraitOfAPhone() {
        LabHome recorded = new LabHome(Recorded.file("lab"));
        Names names = Names.read(recorded);

        assertThat(names.allOf(SERIAL)).containsExactly(SERIAL, "adb-1A2B3C4D-x._adb-tls-connect._tcp");
        assertThat(names.isKnown("usb:1-2")).isTrue();
        assertThat(names.othersOf("usb:1-2")).isEmpty();
        assertThat(names.isShared("0123456789ABCDEF")).isTrue();
        assertThat(Portrait.read(recorded, SERIAL)).contains(new Portrait("Pixel 9", "x86_64", "35"));
    }

    @Test
    void shouldReadARecordedLeaseWithAPayloadAndASecret() {
        LeaseFile lease =
                LeaseFile.read(Recorded.file("lease.json"), Secrets.in(Map.of("API_TOKEN", "another-value"), Set.of()));
        JsonObject stored = Recorded.json("lease.json").getAsJsonObject();

        assertThat(lease.setup().latestMethod()).isTrue();
        assertThat(lease.setup().fitness().ignoreLoad()).isTrue();
        assertThat(lease.setup().gl().environment())
                .isEqualTo(Map.of("SPEED", "fast", "URL", "https://ci:another-value@example.org"));
        assertThat(lease.payload().toJson()).isEqualTo(stored.get("payload"));
        assertThat(lease.stamp()).isEqualTo(stored.get("payloadStamp").getAsString());
    }

    @Test
    void shouldNotTakeADamagedFileForAnEmptyLab() throws Exception {
        Files.writeString(folder.resolve("leases.json"), "{\"formatVersion\": 1, \"leases\": [");

        Cli cli = Cli.run(
                "devices",
                "acquire",
                "--device",
                "local",
                "--owner",
                "a",
                "--lease",
                folder.resolve("a"),
                "--lab-home",
                folder);

        assertThat(cli.status()).isEqualTo(2);
        assertThat(cli.err()).contains("leases.json is not valid JSON");
        assertThat(folder.resolve("leases.json")).content().endsWith("[");
    }
}
