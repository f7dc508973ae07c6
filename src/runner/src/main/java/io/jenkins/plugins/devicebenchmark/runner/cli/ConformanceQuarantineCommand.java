package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.conformance.store.Quarantine;
import io.jenkins.plugins.devicebenchmark.core.model.Glob;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench conformance quarantine}. */
@Command(
        name = "quarantine",
        description =
                "Lists the cases that are left out because they hung or rebooted a device, or lets them run again.",
        footer = {
            "  devbench conformance quarantine",
            "  devbench conformance quarantine --clear '*' --profile 'Pixel 9*'"
        })
final class ConformanceQuarantineCommand implements Callable<Integer> {
    static final String FILE_DESCRIPTION =
            "The file of quarantined cases. Default: " + Quarantine.NAME + " in the lab's folder.";

    @Spec
    private CommandSpec command;

    @Option(names = "--clear", paramLabel = "GLOB", description = "Let the cases that match run again.")
    private Optional<String> clear = Optional.empty();

    @Option(names = "--profile", paramLabel = "GLOB", description = "Only those of the profiles that match.")
    private String profile = "*";

    @Option(names = "--json", description = "Print a JSON document.")
    private boolean json;

    @Option(names = "--quarantine", paramLabel = "FILE", description = FILE_DESCRIPTION)
    private Optional<Path> file = Optional.empty();

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    /** Reads it once, so that a damaged file is refused before a device is taken. */
    static Quarantine open(Optional<Path> file, Supplier<LabHome> home) {
        Quarantine quarantine =
                new Quarantine(file.orElseGet(() -> home.get().folder().resolve(Quarantine.NAME)));
        quarantine.entries();
        return quarantine;
    }

    @Override
    public Integer call() throws IOException {
        Quarantine quarantine = open(file, home::home);
        Predicate<Quarantine.Entry> ofProfile = entry -> new Glob(profile).matches(entry.profile());
        List<Quarantine.Entry> entries = clear.isPresent()
                ? quarantine.clear(ofProfile.and(entry -> new Glob(clear.get()).matches(entry.name())))
                : quarantine.entries().stream().filter(ofProfile).toList();
        if (clear.isPresent() && entries.isEmpty()) {
            throw new InputException("No case in quarantine matches '" + clear.get()
                    + "'. 'devbench conformance quarantine' lists them.");
        }
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.print(Quarantine.write(entries));
        } else if (entries.isEmpty()) {
            out.println("No case is in quarantine.");
        } else {
            entries.forEach(entry -> out.println((clear.isPresent() ? "Cleared " : "") + entry.name() + " on "
                    + entry.profile() + ", found by " + entry.origin() + " at " + entry.since()));
        }
        return ExitStatus.OK;
    }
}
