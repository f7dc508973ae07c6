package io.jenkins.plugins.devicebenchmark.runner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.Prerequisite;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.lab.leasing.Lease;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProvisioningTest {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    @TempDir
    Path folder;

    private Agent agent;
    private Phone phone;

    @BeforeEach
    void setUp() throws Exception {
        agent = new Agent(LAB, folder);
        phone = LAB.plugIn("Pixel 9");
    }

    private JsonNode leased(String owner) {
        return JsonNode.parse(TextFiles.read(agent.leaseFile(owner)), "lease")
                .requireVersion(1)
                .get("devices")
                .items()
                .get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "adb"})
    void shouldRunThePreflightAndRecordTheFacts(String kind) {
        Prerequisite.assume(Files.exists(Path.of("/usr/share/glvnd/egl_vendor.d/50_mesa.json")), "Mesa's EGL");
        String serial = "local".equals(kind) ? kind : phone.serial();

        Cli cli = agent.run(
                "devices acquire",
                "--device",
                serial,
                "--owner",
                "a",
                "--lease",
                agent.leaseFile("a"),
                "--env",
                "LIBGL_ALWAYS_SOFTWARE=1");

        assertThat(cli.status()).as(cli.err()).isZero();
        Map<String, String> facts = leased("a").texts("facts");
        assertThat(leased("a").get("kind").text()).isEqualTo(kind);
        assertThat(leased("a").get("profile").text())
                .startsWith(facts.get("model") + " / " + facts.get("abi") + " / llvmpipe")
                .doesNotContain("LLVM");
        assertThat(facts).containsKeys("os", "gl.renderer", "gl.version", "clocks");
        assertThat(facts.values()).noneMatch(value -> value.contains(phone.serial()));
    }

    @Test
    void shouldMarkAnEmulatorAndAdmitItWithoutSensors() throws Exception {
        phone.setProperty("ro.boot.qemu", "1");
        phone.write("state/dumpsys-thermalservice", "");

        assertThat(agent.acquire("a").status()).isZero();
        assertThat(leased("a").texts("facts")).containsEntry("emulator", "true");
        assertThat(leased("a").get("profile").text()).startsWith("Pixel 9 (emulator) / ");
    }

    @Test
    void shouldWaitForTheBootAndThenForTheDeviceToCool() throws Exception {
        phone.setProperty("sys.boot_completed", "");
        phone.setThermalStatus(2);
        Future<Bench> opening = Agent.inBackground(() -> agent.open(agent.access(30, 60)));
        Agent.await(() -> agent.said.toString().contains("to finish booting"));
        phone.setProperty("sys.boot_completed", "1");
        Agent.await(() -> agent.said.toString().contains("is throttled at 41.5 C"));
        assertThat(opening).isNotDone();

        phone.setThermalStatus(0);

        opening.get().close();
    }

    @Test
    void shouldRefuseAnUnfitDeviceAndGiveItBack() throws Exception {
        phone.setProperty("ro.build.version.sdk", "25");
        assertRefused("Android 8 (API 26) or later");
        phone.setProperty("ro.build.version.sdk", "26");
        phone.setBattery(24);
        assertRefused("24% battery, and 25% is required");
        assertRefused("MB free", "--min-battery", 24, "--min-free-mb", Integer.MAX_VALUE);
        phone.setBattery(80);
        assertRefused("too warm at 31.5 C", "--max-temperature", 30, "--cool-down", 0);
        phone.setThermalStatus(1);
        assertRefused("did not cool down", "--cool-down", 0);
        phone.write("state/dumpsys-thermalservice", "Thermal Status: 0\nHAL Ready: false\n");
        assertRefused("does not report whether it is hot", "--cool-down", 0);

        assertThat(agent.acquire("a", "--max-temperature", 30).status())
                .as("by the battery's 28.1 C")
                .isZero();
    }

    private void assertRefused(String why, Object... options) throws Exception {
        Cli cli = agent.acquire("a", options);
        assertThat(cli.err()).contains("lab fault", why);
        assertThat(cli.status()).isEqualTo(3);
        assertThat(agent.state().leases()).isEmpty();
    }

    @Test
    void shouldPassOverAnUnfitDeviceForAnother() throws Exception {
        Phone fit = LAB.plugIn("Pixel 9");
        phone.setBattery(3);

        Cli cli = agent.acquire("a", "--device", phone.serial() + "," + fit.serial());

        assertThat(cli.out()).isEqualToIgnoringNewLines(fit.serial());
        assertThat(cli.err()).contains("3% battery");
        assertThat(agent.state().leases()).extracting(Lease::serial).containsExactly(fit.serial());
    }

    @Test
    void shouldInstallAndPushOnlyWhatChanged() throws Exception {
        Path apk = Files.writeString(folder.resolve("my app.apk"), "package org.example\nversion 1");
        Path assets = Files.createDirectories(folder.resolve("os=linux/assets/deep"));
        Files.writeString(assets.resolve("$(it's).bin"), "texture");
        Object[] options = {"--install", apk, "--push", assets.getParent() + "=data/"};
        Path pushed = phone.root().resolve("data/local/tmp/devbench/data/assets/deep/$(it's).bin");

        assertThat(agent.acquire("a", options).err()).contains("Installing my app.apk");
        Object inode = Files.getAttribute(pushed, "unix:ino");
        agent.release("a");
        assertThat(agent.acquire("a", options).err()).contains("installed already");
        agent.release("a");
        phone.write("state/packages/org.example.apk", "another build");
        assertThat(agent.acquire("a", options).err()).contains("Installing my app.apk");
        agent.release("a");
        Files.writeString(apk, "package org.example\nversion 2");
        agent.acquire("a", options);

        assertThat(pushed).hasContent("texture");
        assertThat(Files.getAttribute(pushed, "unix:ino")).isEqualTo(inode);
        assertThat(phone.read("state/packages/org.example.apk")).endsWith("version 2");
        assertThat(phone.read("state/calls").lines().filter(call -> call.startsWith("pm install")))
                .hasSize(3);
    }

    @Test
    void shouldNoticeAChangeOnEitherSideThatKeepsSizeAndTime() throws Exception {
        Path source = Files.writeString(folder.resolve("scene"), "one");
        Path pushed = phone.root().resolve("data/local/tmp/devbench/scene");
        for (Path changed : List.of(source, pushed)) {
            agent.acquire("a", "--push", source + "=scene");
            agent.release("a");
            FileTime before = Files.getLastModifiedTime(changed);
            Files.setLastModifiedTime(Files.writeString(changed, changed == source ? "two" : "six"), before);

            agent.acquire("a", "--push", source + "=scene");
            agent.release("a");
            assertThat(pushed).hasContent("two");
        }
    }

    @Test
    void shouldPutBackFilesOutsideTheScratchSpace() throws Exception {
        phone.write("vendor/lib/driver.so", "the vendor's");
        Path built = Files.createDirectory(folder.resolve("built"));
        Files.writeString(built.resolve("driver.so"), "ours");
        Files.writeString(built.resolve("extra.so"), "ours too");

        agent.acquire("a", "--push", built + "=" + phone.root().resolve("vendor/lib"));
        assertThat(phone.read("vendor/lib/driver.so")).isEqualTo("ours");
        assertThat(phone.read("vendor/lib/extra.so")).isEqualTo("ours too");
        agent.release("a");

        assertThat(phone.read("vendor/lib/driver.so")).isEqualTo("the vendor's");
        assertThat(phone.root().resolve("vendor/lib").toFile().list()).containsExactly("driver.so");
        assertThat(phone.read("state/calls").lines())
                .as("after the push, and after the restoration")
                .filteredOn(("restorecon " + phone.root().resolve("vendor/lib/driver.so"))::equals)
                .hasSize(2);
        assertThat(Journal.open(agent.home, phone.serial()).isEmpty()).isTrue();
    }

    @Test
    void shouldLockClocksAgainThatMovedDuringARun() throws Exception {
        phone.showClocks();
        agent.acquire("a", "--lock-clocks");
        List<String> seen = new ArrayList<>();
        try (Bench bench =
                SharedLease.read(agent.leaseFile("a"), Optional.empty()).open(Optional.empty(), agent.said::add)) {
            bench.measure(() -> {
                String file = phone.root().resolve(Phone.CPU + "max_freq").toString();
                seen.addAll(Shell.run(bench.device(), "cat $1; [ $2 = 0 ] && echo 1500000 >$1", file, "" + seen.size())
                        .lines());
                return List.of();
            });
        }

        assertThat(seen).containsExactly("1200000", "1200000");
        assertThat(agent.said).anyMatch(line -> line.contains("left its locked clocks"));
    }

    @Test
    void shouldPassOnWhyAnInstallFailedAndRestoreTheScreen() throws Exception {
        assertRefused(
                "INSTALL_PARSE_FAILED_NOT_APK", "--install", Files.writeString(folder.resolve("bad.apk"), "no apk\n"));

        assertThat(phone.read("state/calls"))
                .containsSubsequence(
                        "settings put global stay_on_while_plugged_in 7", "KEYCODE_WAKEUP", "wm dismiss-keyguard");
        assertThat(phone.root().resolve(Agent.STAY_ON)).doesNotExist();

        refuseInstalls("VERSION_DOWNGRADE");
        assertRefused("Uninstall the app", "--install", folder.resolve("bad.apk"));
        refuseInstalls("DEPRECATED_SDK_VERSION: App package must target 24");
        assertRefused("Raise its targetSdkVersion", "--install", folder.resolve("bad.apk"));
    }

    private void refuseInstalls(String why) throws IOException {
        phone.addCommand(
                "pm",
                "[ $1 = list ] && echo package:/system/a.apk=android || echo 'Failure [INSTALL_FAILED_" + why + "]'");
    }

    @Test
    void shouldHaveNothingToRestoreWhereTheShellMayChangeNoSetting() throws Exception {
        phone.addCommand("settings", "[ $1 = get ] && echo 0 || { echo SecurityException >&2; exit 255; }");

        assertThat(agent.acquire("a").err()).contains("cannot be kept on", "SecurityException");
        assertThat(agent.release("a").err()).doesNotContain("could not be restored");
        assertThat(Journal.open(agent.home, phone.serial()).isEmpty()).isTrue();
    }

    @Test
    void shouldLockTheClocksAndPutThemBack() throws Exception {
        phone.showClocks();

        agent.acquire("a", "--lock-clocks");
        try (Bench bench =
                SharedLease.read(agent.leaseFile("a"), Optional.empty()).open(Optional.empty(), agent.said::add)) {
            assertThat(bench.facts())
                    .containsEntry("clocks.locked", "true")
                    .containsEntry("clocks", "CPU schedutil 1200 MHz, GPU 400 MHz");
        }
        assertThat(clocks()).containsExactly("1200000", "1200000", "400000000", "400000000");
        agent.release("a");

        assertThat(clocks()).containsExactly("300000", "1800000", "200000000", "600000000");
    }

    @Test
    void shouldNotPutBackTheClocksOfAnEarlierBoot() throws Exception {
        phone.showClocks();
        agent.acquire("a", "--lock-clocks");
        phone.reboot();
        phone.write(Phone.CPU + "max_freq", "2400000\n");
        agent.access(30, 30).server(agent.home).reconnect(phone.serial());

        assertThat(agent.release("a").err()).doesNotContain("could not");

        assertThat(phone.read(Phone.CPU + "max_freq")).isEqualTo("2400000");
    }

    @Test
    void shouldSaySoAndChangeNothingWithoutRoot() throws Exception {
        phone.showClocks();
        for (String file : List.of(Phone.GPU + "min_freq", Phone.GPU + "max_freq")) {
            Files.setPosixFilePermissions(phone.root().resolve(file), PosixFilePermissions.fromString("r--r--r--"));
        }

        assertThat(agent.acquire("a", "--lock-clocks").err())
                .contains("cannot be locked")
                .doesNotContain("could not be restored");

        assertThat(leased("a").texts("facts")).containsEntry("clocks.locked", "false");
        assertThat(clocks()).containsExactly("300000", "1800000", "200000000", "600000000");
    }

    private List<String> clocks() throws IOException {
        return List.of(
                phone.read(Phone.CPU + "min_freq"),
                phone.read(Phone.CPU + "max_freq"),
                phone.read(Phone.GPU + "min_freq"),
                phone.read(Phone.GPU + "max_freq"));
    }
}
