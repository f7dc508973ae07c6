package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.inbox.NewLevel;
import io.jenkins.plugins.devicebenchmark.core.inbox.RecentBuilds;
import io.jenkins.plugins.devicebenchmark.core.inbox.Ruling;
import io.jenkins.plugins.devicebenchmark.core.inbox.SystemUpdate;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerState;
import io.jenkins.plugins.devicebenchmark.core.ledger.Proposal;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Glob;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench thresholds new-os}. */
@Command(
        name = "new-os",
        description =
                "Compares the results of devices that have a new OS with their thresholds. With --approve, it approves the new level.",
        footer = {
            "  devbench thresholds new-os monday tuesday --store thresholds",
            "  devbench thresholds new-os monday tuesday --store thresholds --approve --reason \"Android 16\""
        })
final class ThresholdsNewOsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "RESULTS",
            description = "A folder or file for each build, oldest first. With those before the update, a loss that has"
                    + " another cause is told apart, and is not approved.")
    private List<Path> sources = new ArrayList<>();

    @Option(names = "--store", required = true, paramLabel = "DIR", description = "The approval store.")
    private Path store;

    @Option(names = "--profile", paramLabel = "GLOB", defaultValue = "*", description = "Only the profiles that match.")
    private String profile;

    @Option(names = "--approve", description = "Approve what is shown. Without it, nothing is changed.")
    private boolean approve;

    @Option(names = "--reason", paramLabel = "TEXT", defaultValue = "", description = "Why, for the ledger.")
    private String reason;

    @Option(
            names = "--by",
            paramLabel = "NAME",
            defaultValue = "${sys:user.name}",
            description = "Who, for the ledger (default: your user name).")
    private String who;

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Override
    public Integer call() throws IOException {
        Ledger ledger = LedgerCommand.existing(store);
        Optional<Administration> administration = approve
                ? Optional.of(new Administration(
                        ledger,
                        new Signature(
                                who, Instant.now(), CallSecrets.of(spec).get().mask(reason))))
                : Optional.empty();
        LedgerState seen = ledger.state();
        Builds builds = new Builds(store, CallSecrets.of(spec).mask(ledger.current()), ruleOptions, spec);
        sources.forEach(builds::add);
        RecentBuilds recent = builds.recent();
        List<SystemUpdate> updates = SystemUpdate.in(recent, builds.thresholds()).stream()
                .filter(update -> new Glob(profile).matches(update.profile()))
                .toList();
        PrintWriter out = spec.commandLine().getOut();
        if (updates.isEmpty()) {
            out.println("No device runs another OS than its thresholds were measured on. Nothing was changed.");
        }
        for (SystemUpdate update : updates) {
            NewLevel level = update.level(builds.alerts(), recent);
            out.println(Words.printable(update.profile() + " has a new OS: '" + update.after() + "', after '"
                    + String.join("' and '", update.before()) + "'."));
            level.lines(builds.thresholds()).forEach(out::println);
            if (administration.isPresent()) {
                Proposal proposal = level.proposal(Ruling.NOTHING);
                LedgerCommand.tell(ledger, administration.get().make(proposal, seen), out);
            }
        }
        if (!updates.isEmpty() && !approve) {
            out.println("To approve this level, add --approve and a --reason.");
        }
        return ExitStatus.OK;
    }
}
