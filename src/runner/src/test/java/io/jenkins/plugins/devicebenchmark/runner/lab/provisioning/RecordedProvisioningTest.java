package io.jenkins.plugins.devicebenchmark.runner.lab.provisioning;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.runner.Recorded;
import io.jenkins.plugins.devicebenchmark.runner.device.AppOrigins;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.Platform;
import io.jenkins.plugins.devicebenchmark.runner.device.local.LocalDevice;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.program.PosingDevice;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a lease had noted, on its agent and on its phone, while a control was in the candidate's place. */
class RecordedProvisioningTest {
    @TempDir
    Path folder;

    @Test
    void shouldKnowTheWayBackToTheCandidateAndOutOfTheFixedPerformanceMode() {
        Journal journal = Journal.open(new LabHome(Recorded.file("lab")), Recorded.SERIAL);

        assertThat(journal.fixedPerformance()).contains("27008bf4-cf1e-4cfa-b1cc-5d0b15eb04af");
        assertThat(journal.swappedFiles().entrySet()).singleElement().satisfies(file -> {
            assertThat(file.getKey()).endsWith("/devbench/side.txt");
            assertThat(file.getValue()).endsWith("/devbench/pair/0/0");
        });
        assertThat(journal.swappedApks()).singleElement().asString().endsWith(Digest.of("org.shop") + ".apk");
        assertThat(journal.settings()).containsOnlyKeys("global stay_on_while_plugged_in", "system screen_off_timeout");
    }

    @Test
    void shouldKnowWhatEarlierLeasesPushedAndInstalled() throws Exception {
        for (String note : List.of(".pushed.json", ".installed.json")) {
            Files.copy(Recorded.file("device/" + note), folder.resolve(note));
        }
        Device phone = new PosingDevice(new LocalDevice(folder), new Platform(Platform.ANDROID, "x86_64"));
        List<String> said = new ArrayList<>();

        new Shelf(phone).arrange(Map.of(), false, said::add);

        assertThat(said).singleElement().asString().contains("/devbench/side.txt");
        assertThat(AppOrigins.of(phone).fromEarlierLeases()).containsExactly("org.shop");
    }

    @Test
    void shouldTakeAStoredReceiptForNoProofOfOtherFilesAndReplaceIt() throws Exception {
        Path stored = new LabHome(Recorded.file("lab")).file(Recorded.SERIAL, "delivered");
        Path file = Files.copy(stored, folder.resolve("delivered"));
        Path side = Files.writeString(folder.resolve("side.txt"), "new");
        Receipt receipt = new Receipt(file, new LocalDevice(folder), Map.of(side.toString(), side), List.of());

        assertThat(receipt.check()).isEmpty();
        receipt.issue(List.of());
        assertThat(receipt.check()).contains(List.of());
    }
}
