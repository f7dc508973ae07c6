package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.lab.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench devices release}: ends leases, and is no mistake when there are none. */
@Command(
        name = "release",
        description =
                "Stops an owner's runners and their programs, restores the devices, ends the leases and prints the serials.",
        footer = {
            "  devbench devices release --owner nightly",
            "  devbench devices release --owner-prefix jenkins/ --keep-prefix jenkins/main/42/"
        })
final class DevicesReleaseCommand implements Callable<Integer> {
    @Option(names = "--owner", paramLabel = "ID", description = "The owner to release. Its waiting is cancelled too.")
    private Optional<String> owner = Optional.empty();

    @Option(names = "--owner-prefix", paramLabel = "TEXT", description = "Release every owner whose id begins so.")
    private Optional<String> prefix = Optional.empty();

    @Option(names = "--keep-prefix", paramLabel = "TEXT", description = "Except those that begin so. Repeatable.")
    private List<String> kept = new ArrayList<>();

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    @Option(names = "--quiet", description = "Do not print the serials.")
    private boolean quiet;

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws LabFault, InterruptedException {
        if (owner.isPresent() == prefix.isPresent()
                || owner.or(() -> prefix).orElse("").isBlank()) {
            throw new InputException(
                    "Give either --owner or --owner-prefix, and not an empty one. 'devbench devices' shows the owners.");
        }
        Predicate<String> named = id -> owner.map(id::equals).orElseGet(() -> id.startsWith(prefix.orElseThrow()));
        Progress progress = ConsoleProgress.linesOf(command);
        List<String> freed = new Release(home.home(), progress)
                .ofOwners(named.and(id -> kept.stream().noneMatch(id::startsWith)));
        if (freed.isEmpty() && owner.isPresent() && !quiet) {
            progress.say("'" + owner.get() + "' holds no device.");
        }
        if (!quiet) {
            freed.forEach(command.commandLine().getOut()::println);
        }
        return ExitStatus.OK;
    }
}
