package io.jenkins.plugins.devicebenchmark.runner.program;

import io.jenkins.plugins.devicebenchmark.runner.device.Command;
import io.jenkins.plugins.devicebenchmark.runner.device.Completion;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Platform;
import java.nio.file.Path;
import java.util.function.Consumer;

/** This machine, passed off as a remote device of another platform. */
public record PosingDevice(Device real, Platform platform) implements Device {
    @Override
    public String serial() {
        return "posing-1";
    }

    @Override
    public String workDirectory() {
        return real.workDirectory();
    }

    @Override
    public Completion run(Command command, Consumer<String> output) throws LabFault, InterruptedException {
        return real.run(command, output);
    }

    @Override
    public void push(Path local, String remote) throws LabFault, InterruptedException {
        real.push(local, remote);
    }

    @Override
    public void pull(String remote, Path local) throws LabFault, InterruptedException {
        real.pull(remote, local);
    }
}
