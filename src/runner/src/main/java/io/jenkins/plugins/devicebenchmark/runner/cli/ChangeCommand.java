package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.accept.Acceptances;
import io.jenkins.plugins.devicebenchmark.core.accept.JudgedBuild;
import io.jenkins.plugins.devicebenchmark.core.accept.Landing;
import io.jenkins.plugins.devicebenchmark.core.accept.Offer;
import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdsJson;
import io.jenkins.plugins.devicebenchmark.core.importer.ResultFolder;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerEntry;
import io.jenkins.plugins.devicebenchmark.core.model.Provisos;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The subcommands of {@code devbench thresholds} about the slowdowns of one pull request. */
abstract class ChangeCommand extends LedgerCommand {
    @Option(names = "--change", required = true, paramLabel = "ID", description = "The number of the pull request.")
    private String change = "";

    final String change() {
        return Acceptances.id(change);
    }

    /** By what is in force now, and by the rule that the results were judged with before, if they were. */
    final JudgedBuild judge(Path results, Ledger ledger, RuleOptions ruleOptions) {
        Thresholds thresholds = secrets().mask(ledger.current());
        Thresholds before =
                Archive.isIn(results) ? ThresholdsJson.read(results.resolve(Archive.APPLIED)) : Thresholds.NONE;
        Judge judge = new Judge(
                ruleOptions.rule(before),
                thresholds.plus(Provisos.inheriting(before.provisos().inherited())));
        Results measured =
                secrets().mask(ResultFolder.read(results, judge::takingWhatMatters, ledger.folder(), this::warn));
        return new JudgedBuild(judge.assess(measured), judge.applied(measured));
    }

    @Command(
            name = "accept",
            description =
                    "Accepts an intended slowdown for one pull request, which 'judge --change' and 'run --change' then allow.",
            footer =
                    "  devbench thresholds accept slower --store thresholds --change 7 --reason \"Correct rounding costs time\"")
    static final class Accept extends ChangeCommand {
        @Parameters(paramLabel = "RESULTS", description = "A build of the pull request.")
        private Path results = Path.of("");

        @Mixin
        private SeriesOptions series = new SeriesOptions();

        @Option(
                names = "--up-to",
                paramLabel = "PERCENT",
                defaultValue = "",
                description = "How much slower, in points for System Load (default: as much as was measured).")
        private String amount = "";

        @Mixin
        private RuleOptions ruleOptions = new RuleOptions();

        @Override
        LedgerEntry<?, ?> act(Administration administration) throws IOException {
            return administration.make((ledger, before) -> {
                Offer offer = new Offer(change(), judge(results, ledger, ruleOptions));
                Map<SeriesKey, String> amounts = new HashMap<>();
                for (Offer.Row row : offer.rows()) {
                    if (series.includes(row.key())) {
                        if (row.slowdown().isPresent() && (row.suggested() || series.namesAny())) {
                            amounts.put(row.key(), amount);
                        }
                        if (!row.remark().isEmpty()) {
                            warn("devbench: " + row.key().label() + ": " + row.remark());
                        }
                    }
                }
                return offer.accepting(amounts, secrets().get().mask(results.toString()))
                        .from(ledger, before);
            });
        }
    }

    @Command(
            name = "land",
            description =
                    "Records that a pull request was merged, and moves the thresholds by at most the slowdown that was accepted for it.",
            footer = "  devbench thresholds land slower --store thresholds --change 7 --reason \"Merged\"")
    static final class Land extends ChangeCommand {
        @Parameters(
                paramLabel = "RESULTS",
                arity = "0..1",
                description = "The target's build with the change. Thresholds then move no further than it measured.")
        private Path results;

        @Mixin
        private RuleOptions ruleOptions = new RuleOptions();

        @Override
        LedgerEntry<?, ?> act(Administration administration) throws IOException {
            return administration.make((ledger, before) -> new Landing(
                            change(),
                            results == null ? JudgedBuild.NONE : judge(results, ledger, ruleOptions),
                            true,
                            false,
                            results == null ? "the target" : secrets().get().mask(results.toString()))
                    .from(ledger, before));
        }
    }

    @Command(
            name = "withdraw",
            description = "Takes back what was accepted for a pull request, as when it is closed without a merge.",
            footer = "  devbench thresholds withdraw --store thresholds --change 7 --reason \"Closed\"")
    static final class Withdraw extends ChangeCommand {
        @Mixin
        private SeriesOptions series = new SeriesOptions();

        @Override
        LedgerEntry<?, ?> act(Administration administration) throws IOException {
            return administration.make(Acceptances.withdrawal(change(), series::includes));
        }
    }
}
