package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.alert.Alert;
import io.jenkins.plugins.devicebenchmark.core.alert.Alerts;
import io.jenkins.plugins.devicebenchmark.core.inbox.NewLevel;
import io.jenkins.plugins.devicebenchmark.core.inbox.Ruling;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerEntry;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerState;
import io.jenkins.plugins.devicebenchmark.core.ledger.Proposal;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench thresholds decide}. */
@Command(
        name = "decide",
        description =
                "Records a decision, an owner or a bug for an alert. Accepting an alert approves the new level of its series.",
        footer = {
            "  devbench thresholds decide 3fa9c1d2e0b7 monday tuesday --store thresholds --as being-fixed --owner ann --reason \"Found it\"",
            "  devbench thresholds decide 3fa9c1d2e0b7 monday tuesday --store thresholds --as accepted --reason \"Worth it\""
        })
final class ThresholdsDecideCommand extends LedgerCommand {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "ALERT", description = "Its id, as 'devbench alerts' prints it.")
    private String id;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "RESULTS",
            description = "The builds that 'devbench alerts' was given, oldest first.")
    private List<Path> sources = new ArrayList<>();

    @Option(
            names = "--as",
            paramLabel = "DECISION",
            description = "accepted, being-fixed, not-real, or open to take one back.")
    private String decision;

    @Option(names = "--owner", paramLabel = "NAME", description = "Who is responsible for it; empty for nobody.")
    private String owner;

    @Option(names = "--bug", paramLabel = "URL", description = "The http or https address of its bug; empty for none.")
    private String bug;

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Override
    LedgerEntry<?, ?> act(Administration administration) throws IOException {
        Ruling ruling = Ruling.parse(decision, masked(owner), masked(bug));
        LedgerState seen = existing(store()).state();
        Builds builds = new Builds(store(), secrets().mask(existing(store()).current()), ruleOptions, spec);
        sources.forEach(builds::add);
        Alerts alerts = builds.alerts();
        Alert alert = builds.find(id)
                .orElseThrow(() -> new InputException("These builds have no alert '" + id
                        + "'. Give the same builds as to 'devbench alerts', and an id that it prints."));
        if (!ruling.accepts()) {
            return administration.make(ruling.on(alert), seen);
        }
        NewLevel level = NewLevel.of(alert, alerts, builds.recent());
        Proposal proposal = level.proposal(ruling);
        level.lines(builds.thresholds()).forEach(spec.commandLine().getOut()::println);
        return administration.make(proposal, seen);
    }

    private String masked(String text) {
        return text == null ? null : secrets().get().mask(text);
    }
}
