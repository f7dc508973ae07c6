package io.jenkins.plugins.devicebenchmark.runner.device.adb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.jenkins.plugins.devicebenchmark.runner.device.Command;
import io.jenkins.plugins.devicebenchmark.runner.device.DeviceContract;
import io.jenkins.plugins.devicebenchmark.runner.device.DeviceLost;
import io.jenkins.plugins.devicebenchmark.runner.device.LabDevice;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.ProcessMark;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

/** Against a real adb server and daemon. Most tests here stand for one way in which ddmlib misleads its callers. */
class AdbDeviceTest extends DeviceContract {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final Duration LONG = Duration.ofSeconds(60);

    private Phone phone;
    private AdbServer server;
    private AdbDevice device;

    @BeforeEach
    void plugIn() throws Exception {
        phone = LAB.plugIn("Pixel 9");
        attach(Duration.ofSeconds(30));
    }

    private void attach(Duration answerLimit) throws LabFault, InterruptedException {
        server = new AdbServer(LAB.port(), Optional.of(LAB.adb()), folder.resolve("adb.log"), answerLimit);
        device = AdbDevice.attach(server, phone.serial(), ProcessMark.of(folder.toString()));
    }

    @Override
    protected LabDevice device() {
        return device;
    }

    @Test
    void shouldRunUnprivilegedInItsOwnFolder() throws Exception {
        sh("id -u");

        assertThat(lines).hasSize(1).doesNotContain("0");
        assertThat(device.platform().os()).isEqualTo("android");
        assertThat(device.workDirectory()).isEqualTo(phone.root() + "/data/local/tmp/devbench");
    }

    @Test
    void shouldTakeADeviceWithoutPropertiesForALinuxBoard() throws Exception {
        phone.removeCommand("getprop");
        attach(LONG);

        assertThat(device.platform().id()).matches("linux-(x86_64|aarch64)");
    }

    @Test
    void shouldNeverReturnCutOutputAsComplete() {
        Command command = Command.of(LONG, "sh", "-c", "printf '100\\n20'; sleep 600");

        assertThatThrownBy(() -> device.run(command, line -> {
                    lines.add(line);
                    unchecked(phone::kill);
                }))
                .isInstanceOf(DeviceLost.class)
                .hasMessageContaining("ended before the program did");
        assertThat(lines).containsExactly("100");
    }

    @Test
    void shouldTellAFrozenDeviceFromAQuietProgram() throws Exception {
        attach(Duration.ofSeconds(2));
        assertThat(sh("sleep 2.3; echo awake").succeeded()).isTrue();

        assertThatThrownBy(() -> device.run(
                        Command.of(LONG, "sh", "-c", "echo go; sleep 600"), line -> unchecked(phone::freeze)))
                .isInstanceOf(DeviceLost.class)
                .hasMessageContaining("did not answer in 2 s");
        assertThat(server.devices()).containsEntry(phone.serial(), "device");
    }

    @Test
    void shouldStopOrphansAfterAReconnection() throws Exception {
        assertThatThrownBy(() -> device.run(
                        Command.of(LONG, "sh", "-c", "trap '' HUP; echo go; sleep 600"),
                        line -> unchecked(phone::kill)))
                .isInstanceOf(DeviceLost.class);
        phone.start();
        server.reconnect(phone.serial());
        assertThat(phone.processes()).isNotEmpty();

        device.stopProcesses();

        assertThat(phone.processes()).isEmpty();
    }

    @Test
    void shouldStopProcessesWithTheGrepOfOlderAndroids() throws Exception {
        phone.addCommand("grep", "exec toybox grep -Z \"$@\"");
        sh("trap '' HUP; for each in 1 2; do setsid sleep 600 >/dev/null 2>&1 & echo $!; done");
        assertThat(lines).hasSize(2).allMatch(DeviceContract::isRunning);

        device.stopProcesses();

        assertThat(lines).noneMatch(DeviceContract::isRunning);
    }

    @Test
    void shouldTakeAPhoneWithoutItsDataForOneThatIsBooting() throws Exception {
        Files.move(phone.root().resolve("data"), phone.root().resolve("encrypted"));
        phone.write("data", "not mounted");
        assertThatThrownBy(() -> attach(LONG))
                .isExactlyInstanceOf(LabFault.class)
                .hasMessageContaining("has no folder");

        phone.setProperty("sys.boot_completed", "");
        assertThatThrownBy(() -> attach(LONG)).isInstanceOf(DeviceLost.class).hasMessageContaining("booting");
    }

    @Test
    void shouldLeaveOtherPeoplesProcessesAlone() throws Exception {
        String theirs = LAB.adb(
                        "-s",
                        phone.serial(),
                        "shell",
                        "setsid sleep 600 >/dev/null 2>&1 </dev/null & echo $!; sleep 0.2")
                .strip();

        device.stopProcesses();

        assertThat(isRunning(theirs)).isTrue();
    }

    @Test
    void shouldReadFreshPropertiesAfterAReboot() throws Exception {
        sh("getprop ro.build.version.sdk");
        phone.setProperty("ro.build.version.sdk", "36");
        phone.reboot();
        server.reconnect(phone.serial());
        sh("getprop ro.build.version.sdk");

        assertThat(lines).containsExactly("35", "36");
    }

    @Test
    void shouldKeepNamesThatAreNotAscii() throws Exception {
        String remote = device.workDirectory() + "/größe 測定";
        device.push(Files.writeString(folder.resolve("in"), "content"), remote);
        device.pull(remote, folder.resolve("out"));
        sh("cd " + device.workDirectory() + " && echo *");

        assertThat(lines).containsExactly("größe 測定");
        assertThat(folder.resolve("out")).hasContent("content");
    }

    @Test
    void shouldBlameTheDeviceAndLeaveNoPartWhenAPullLosesIt() throws Exception {
        String remote = device.workDirectory() + "/huge";
        sh("truncate -s 3G " + remote);
        Path target = Files.createDirectory(folder.resolve("pulled"));
        Files.writeString(target.resolve("log"), "of an earlier run");
        FutureTask<Void> pull = new FutureTask<>(() -> {
            device.pull(remote, target.resolve("log"));
            return null;
        });
        new Thread(pull).start();
        while (!pull.isDone() && Stream.of(target.toFile().listFiles()).noneMatch(file -> file.length() > 1000)) {
            Thread.sleep(2);
        }
        phone.kill();

        assertThatThrownBy(pull::get)
                .cause()
                .isInstanceOf(DeviceLost.class)
                .hasMessageNotContaining("Writing local file");
        assertThat(target).isEmptyDirectory();
    }

    @Test
    void shouldSayWhyAFileCannotBeWritten() throws Exception {
        Path file = Files.writeString(folder.resolve("in"), "content");
        String locked = device.workDirectory() + "/locked";
        sh("mkdir -m 555 " + locked);

        assertThatThrownBy(() -> device.push(file, locked + "/file"))
                .isExactlyInstanceOf(LabFault.class)
                .hasMessageContaining("Permission denied");
        assertThatThrownBy(() -> device.push(file, locked)).hasMessageContaining("it is a folder");
    }

    private static void unchecked(Executable action) {
        assertDoesNotThrow(action);
    }
}
