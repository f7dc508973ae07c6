package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import io.jenkins.plugins.devicebenchmark.runner.device.AutoBlocker;
import io.jenkins.plugins.devicebenchmark.runner.device.DeviceLost;
import io.jenkins.plugins.devicebenchmark.runner.device.HostProgram;
import io.jenkins.plugins.devicebenchmark.runner.device.LabDevice;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import io.jenkins.plugins.devicebenchmark.runner.device.adb.AdbServer;
import io.jenkins.plugins.devicebenchmark.runner.device.local.LocalDevice;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Deadline;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Names;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Register;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Brings a lost device back by ever stronger means, and quarantines it when none is left. */
public final class Recovery {
    private static final Duration POLL = Duration.ofMillis(500);

    private final LabHome home;
    private final Access access;
    private final String serial;
    private final Secrets secrets;
    private final Progress progress;
    private final Attempt attempt;
    private final List<String> tried = new ArrayList<>();
    private String trouble;

    /** Makes the device ready, or throws {@link DeviceLost} if it is not back yet. */
    @FunctionalInterface
    public interface Attempt {
        void make() throws LabFault, InterruptedException;
    }

    public Recovery(LabHome home, Access access, String serial, Secrets secrets, Progress progress, Attempt attempt) {
        this.secrets = secrets;
        this.home = home;
        this.access = access;
        this.serial = serial;
        this.progress = progress;
        this.attempt = attempt;
    }

    public void from(DeviceLost loss) throws LabFault, InterruptedException {
        from(loss, "");
    }

    /** @param lost what the device was, which may tell why it stays away */
    public void from(DeviceLost loss, Identity lost) throws LabFault, InterruptedException {
        from(loss, lost.os().startsWith("samsung/") ? " If adb no longer lists it, " + AutoBlocker.REMEDY : "");
    }

    private void from(DeviceLost loss, String advice) throws LabFault, InterruptedException {
        if (LocalDevice.SERIAL.equals(serial)) {
            throw new LabFault(loss.getMessage() + " Check the load and the health of this machine.", loss);
        }
        trouble = loss.getMessage();
        progress.say(trouble + " Waiting for it.");
        tried.add("waiting");
        if (await(access.answerLimit(), false)) {
            return;
        }
        requireOwnSerial(loss);
        if (reconnect() || reboot() || powerCycle()) {
            return;
        }
        // If the server is what is broken, this throws, and the device is not blamed.
        access.server(home).devices();
        requireOwnSerial(loss);
        String reason = loss.getMessage() + " It did not come back after " + String.join(", ", tried) + "."
                + (trouble.equals(loss.getMessage()) ? "" : " In the end: " + trouble) + advice;
        requireNoOtherWay(reason, loss);
        new Register(home).quarantine(serial, secrets.maskOutput(reason));
        throw new LabFault(
                reason + " It is now in quarantine. Check its cable and power, then " + Register.wayOut(serial), loss);
    }

    /** Nothing is wrong with the device then, and a power cycle might hit the other. */
    private void requireOwnSerial(DeviceLost loss) throws LabFault {
        if (trouble.contains("more than one device")) {
            throw new LabFault(
                    "A second device with the serial " + serial
                            + " has been attached, so adb cannot tell the two apart."
                            + " Unplug or rename one, and measure again.",
                    loss);
        }
    }

    /** A quarantine holds under all names, and would take a sound device away because one of its connections is gone. */
    private void requireNoOtherWay(String reason, DeviceLost loss) throws LabFault, InterruptedException {
        for (String other : Names.read(home).othersOf(serial)) {
            if (answers(other) && !answers(serial)) {
                throw new LabFault(
                        reason + " It still answers as " + other + ". Use that name, or repair the connection.", loss);
            }
        }
    }

    private boolean reconnect() throws LabFault, InterruptedException {
        begin("reconnecting", "Reconnecting to " + serial + ".");
        renewConnection();
        return await(access.recoveryLimit(), true);
    }

    private boolean reboot() throws LabFault, InterruptedException {
        LabDevice device;
        try {
            device = access.attach(home, serial);
        } catch (DeviceLost unreachable) {
            return false;
        }
        if (!device.platform().isAndroid()) {
            return false;
        }
        begin("a reboot", "Rebooting " + serial + ".");
        try {
            // This is all that Android's reboot command does, and it can never take down a machine that is no phone.
            Shell.run(device, "setprop sys.powerctl reboot,shell");
        } catch (DeviceLost expected) {
            trouble = expected.getMessage();
        }
        return await(access.recoveryLimit(), true);
    }

    private boolean powerCycle() throws LabFault, InterruptedException {
        Optional<Path> program = home.powerCycleProgram();
        if (program.isEmpty()) {
            return false;
        }
        progress.say("Power-cycling " + serial + " with " + program.get() + ".");
        Optional<String> failure;
        try {
            failure = HostProgram.run(
                    List.of(program.get().toString(), serial),
                    home.file(serial, "power-cycle.log"),
                    access.recoveryLimit().plusMinutes(1));
        } catch (IOException e) {
            failure = Optional.of("could not be started: " + e.getMessage());
        }
        tried.add("a power cycle"
                + failure.map(why -> " (whose program " + why + ")").orElse(""));
        return failure.isEmpty() && await(access.recoveryLimit(), true);
    }

    private void begin(String step, String message) {
        tried.add(step);
        progress.say(message);
    }

    /** A device on USB comes back by itself; one on the network must be dialled again and again. */
    private boolean await(Duration limit, boolean redial) throws LabFault, InterruptedException {
        Deadline deadline = Deadline.in(limit);
        do {
            if (redial && AdbServer.isNetworkSerial(serial) && !answers(serial)) {
                renewConnection();
            }
            try {
                attempt.make();
                return true;
            } catch (DeviceLost e) {
                trouble = e.getMessage();
            }
        } while (deadline.pause(POLL));
        return false;
    }

    private boolean answers(String name) throws InterruptedException {
        try {
            access.server(home).ping(name);
            return true;
        } catch (DeviceLost e) {
            return false;
        }
    }

    private void renewConnection() throws LabFault, InterruptedException {
        try {
            access.server(home).reconnect(serial);
        } catch (DeviceLost e) {
            trouble = e.getMessage();
        }
    }
}
