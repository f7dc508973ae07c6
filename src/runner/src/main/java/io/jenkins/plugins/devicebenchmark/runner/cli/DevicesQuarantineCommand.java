package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Register;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench devices quarantine}: takes a device out of service. */
@Command(
        name = "quarantine",
        description = "Takes a device out of service. A benchmark that is running on it may finish.",
        footer = "  devbench devices quarantine 1A2B3C4D --reason 'Swollen battery'")
final class DevicesQuarantineCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SERIAL", description = "The device. It need not be attached.")
    private String serial = "";

    @Option(
            names = "--reason",
            required = true,
            paramLabel = "TEXT",
            description = "The reason, which is shown to whoever asks for the device.")
    private String reason = "";

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws LabFault, InterruptedException {
        if (reason.isBlank()) {
            throw new InputException(
                    "--reason is empty. Say what is wrong, for whoever finds the device in quarantine.");
        }
        new Register(home.home()).quarantine(Arguments.serial(serial), reason.strip());
        ConsoleProgress.linesOf(command).say(serial + " is in quarantine.");
        return ExitStatus.OK;
    }
}
