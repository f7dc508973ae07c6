package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.lab.Acquisition;
import io.jenkins.plugins.devicebenchmark.runner.lab.leasing.Claimant;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench devices acquire}: a lease that outlives this process. */
@Command(
        name = "acquire",
        description = "Reserves devices until they are released, prepares them, and prints their serials.",
        footer = {
            "  devbench devices acquire --model 'Pixel 9' --owner nightly --lease lease.json",
            "  devbench run compiler --lease lease.json --out results",
            "  devbench devices release --owner nightly"
        })
final class DevicesAcquireCommand implements Callable<Integer> {
    @Option(
            names = "--owner",
            required = true,
            paramLabel = "ID",
            description = "The id by which the lease is released.")
    private String owner = "";

    @Option(
            names = "--lease",
            required = true,
            paramLabel = "FILE",
            description = "The file to write for 'run --lease'.")
    private Path lease;

    @Option(
            names = "--holder",
            paramLabel = "TEXT",
            description = "The name that is shown to others who wait for the device. Default: the owner.")
    private Optional<String> holder = Optional.empty();

    @Mixin
    private final Flags flags = new Flags(LabOptions.ALL);

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    @Option(names = "--quiet", description = "Do not print the serials.")
    private boolean quiet;

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws LabFault, InterruptedException {
        if (owner.isBlank()) {
            throw new InputException("--owner is empty. Give an id that 'devices release' can name.");
        }
        CallSecrets secrets = CallSecrets.of(command);
        List<String> serials = Acquisition.of(
                        home.home(), secrets.mask(flags.read()), secrets.get(), ConsoleProgress.linesOf(command))
                .detached(new Claimant(owner, secrets.get().maskName(holder.orElse(owner))), lease);
        if (!quiet) {
            serials.forEach(command.commandLine().getOut()::println);
        }
        return ExitStatus.OK;
    }
}
