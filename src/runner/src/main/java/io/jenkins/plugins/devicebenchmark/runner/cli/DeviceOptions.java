package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.lab.SharedLease;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The device of a {@code run} command: one that it leases itself, or one that {@code devices acquire} has leased. */
final class DeviceOptions {
    private static final Set<String> WITH_LEASE = Set.of("--device", "--wait", "--lab-home");

    @Mixin
    private SelectionOptions selection = new SelectionOptions();

    @Option(
            names = "--lease",
            paramLabel = "FILE",
            description =
                    "Use a device of 'devices acquire', with the settings given there. --device picks one of several. Default: $DEVBENCH_LEASE.")
    private Optional<Path> lease = Optional.empty();

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    /** Leases and provisions the device, and runs the GL preflight. */
    Bench open(Progress progress) throws LabFault, InterruptedException {
        Optional<Path> file = lease.or(() -> Optional.ofNullable(System.getenv("DEVBENCH_LEASE"))
                .filter(name -> !name.isBlank())
                .map(Path::of));
        if (file.isEmpty()) {
            return selection.acquisition(1, progress).forThisProcess();
        }
        for (OptionSpec option :
                CommandSpec.forAnnotatedObject(new SelectionOptions()).options()) {
            String name = option.longestName();
            if (!WITH_LEASE.contains(name)
                    && command.commandLine().getParseResult().hasMatchedOption(name)) {
                throw new InputException(name + " cannot be given for a device that is leased already ("
                        + (lease.isPresent() ? "--lease" : "DEVBENCH_LEASE")
                        + "). Give it where the device is acquired.");
            }
        }
        return SharedLease.read(file.get(), selection.device()).open(selection.waitLimit(), progress);
    }
}
