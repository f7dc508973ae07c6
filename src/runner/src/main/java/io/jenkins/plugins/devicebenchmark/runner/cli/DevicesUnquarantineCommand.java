package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Register;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench devices unquarantine}: puts a device back into service. */
@Command(
        name = "unquarantine",
        description = "Puts a quarantined device back into service.",
        footer = "  devbench devices unquarantine 1A2B3C4D")
final class DevicesUnquarantineCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SERIAL", description = "The device.")
    private String serial = "";

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws LabFault, InterruptedException {
        Register register = new Register(home.home());
        String device = Arguments.serial(serial);
        if (register.of(device).quarantine().isEmpty()) {
            throw new InputException(device + " is not in quarantine. 'devbench devices' shows which devices are.");
        }
        register.endQuarantine(device);
        ConsoleProgress.linesOf(command).say(device + " is in service again.");
        return ExitStatus.OK;
    }
}
