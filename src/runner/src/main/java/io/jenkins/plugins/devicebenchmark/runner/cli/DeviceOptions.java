package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Benches;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.ManagedBench;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.lab.SharedLease;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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

    private boolean apksTaken;

    List<Path> takeApks() {
        apksTaken = true;
        return selection.takeApks();
    }

    /** Leases and provisions the device, and runs the GL preflight. */
    ManagedBench open(Progress progress) throws LabFault, InterruptedException {
        Optional<Path> file = leaseFile();
        return file.isEmpty()
                ? selection.acquisition(1, progress).forThisProcess()
                : SharedLease.read(file.get(), selection.device()).open(selection.waitLimit(), progress);
    }

    /** As many devices as are asked for; of a lease, all unless one is picked. */
    Benches openAll(Optional<Integer> count, Progress progress) throws LabFault, InterruptedException {
        Optional<Path> file = leaseFile();
        if (file.isEmpty()) {
            return selection.acquisition(count.orElse(1), progress).allForThisProcess();
        }
        if (count.isPresent()) {
            throw new InputException(
                    "--count cannot be given for devices that are leased already. Give it where they are acquired.");
        }
        List<SharedLease> leases = selection.device().isPresent()
                ? List.of(SharedLease.read(file.get(), selection.device()))
                : SharedLease.readAll(file.get());
        Optional<Duration> limit = selection.waitLimit();
        return new Benches(
                leases.stream()
                        .<Benches.Opener>map(one -> () -> one.open(limit, progress))
                        .toList(),
                () -> {});
    }

    boolean isLeased() {
        return leaseFile().isPresent();
    }

    LabHome home() {
        return selection.home();
    }

    private Optional<Path> leaseFile() {
        Optional<Path> file = lease.or(() -> Optional.ofNullable(System.getenv("DEVBENCH_LEASE"))
                .filter(name -> !name.isBlank())
                .map(Path::of));
        if (file.isEmpty()) {
            return file;
        }
        for (OptionSpec option :
                CommandSpec.forAnnotatedObject(new SelectionOptions()).options()) {
            String name = option.longestName();
            if (!WITH_LEASE.contains(name)
                    && !(apksTaken && "--install".equals(name))
                    && command.commandLine().getParseResult().hasMatchedOption(name)) {
                throw new InputException(name + " cannot be given for a device that is leased already ("
                        + (lease.isPresent() ? "--lease" : "DEVBENCH_LEASE")
                        + "). Give it where the device is acquired.");
            }
        }
        return file;
    }
}
