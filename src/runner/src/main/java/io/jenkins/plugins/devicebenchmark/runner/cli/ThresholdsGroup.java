package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdFile;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Edit;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerEntry;
import io.jenkins.plugins.devicebenchmark.core.model.Acceptance;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.core.view.LedgerView;
import io.jenkins.plugins.devicebenchmark.core.view.ProvisoView;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench thresholds}: looking at an approval store, and changing it by other means than approval. */
@Command(
        name = "thresholds",
        description =
                "Shows, edits, revokes and reverts approved thresholds, sets budgets and mutes, accepts slowdowns, and verifies their ledger.",
        subcommands = {
            ThresholdsInitCommand.class,
            ThresholdsGroup.Show.class,
            ThresholdsVerifyCommand.class,
            ThresholdsGroup.Change.class,
            ThresholdsBudgetCommand.class,
            ThresholdsMuteCommand.class,
            ThresholdsMuteCommand.Ending.class,
            ChangeCommand.Accept.class,
            ChangeCommand.Land.class,
            ChangeCommand.Withdraw.class,
            ThresholdsDecideCommand.class,
            ThresholdsNewOsCommand.class,
            ThresholdsGroup.Upload.class,
            ThresholdsGroup.Revoke.class,
            ThresholdsGroup.Revert.class,
            ThresholdsUpdateCommand.class,
            ThresholdsRedactCommand.class
        },
        footer = {
            "  devbench thresholds show --store thresholds",
            "  devbench thresholds edit --store thresholds --series 'unit-rate.*' --margin 3 --reason \"Noisy lab\""
        })
final class ThresholdsGroup {
    @Command(
            name = "show",
            description =
                    "Lists the thresholds, budgets, mutes, accepted slowdowns and conformance baselines in force, and the ledger.",
            footer = "  devbench thresholds show --store thresholds --json > edited.json")
    static final class Show implements Runnable {
        @Spec
        private CommandSpec command;

        @Option(names = "--store", required = true, paramLabel = "DIR", description = "The approval store.")
        private Path store;

        @Option(names = "--json", description = "Print the thresholds document, which can be edited and uploaded.")
        private boolean json;

        @Override
        public void run() {
            Ledger ledger = LedgerCommand.existing(store);
            ledger.warning().ifPresent(command.commandLine().getErr()::println);
            PrintWriter out = command.commandLine().getOut();
            if (json) {
                out.print(ThresholdFile.write(ledger.current()));
                return;
            }
            LedgerView view = new LedgerView(ledger);
            out.println("In force:");
            for (LedgerView.Row one : view.inForce()) {
                out.println("  " + one.key().label() + " on " + one.key().profile() + ": " + one.value() + " (runs: "
                        + one.runs() + ", entry " + one.entry()
                        + (one.subject().isEmpty() ? "" : ", subject " + one.subject())
                        + (one.edits().isEmpty() ? "" : ", " + one.edits())
                        + ")");
            }
            List<LedgerView.BudgetRow> budgets = view.budgets();
            if (!budgets.isEmpty()) {
                out.println("Budgets:");
                budgets.forEach(row -> out.println("  " + row.key().label() + " on "
                        + row.key().profile() + ": " + row.budget().text() + " (entry " + row.entry() + ")"));
            }
            list(view.provisos(), out);
            List<List<String>> subjects = view.subjects().rows();
            if (!subjects.isEmpty()) {
                out.println("Subjects:");
                subjects.forEach(row -> out.println("  " + row.get(0) + ": " + row.get(1)));
            }
            List<List<String>> baselines = view.baselines().rows();
            if (!baselines.isEmpty()) {
                out.println("Baselines:");
                baselines.forEach(
                        row -> out.println("  " + row.get(0) + ": " + row.get(1) + " (entry " + row.get(2) + ")"));
            }
            out.println("Ledger:");
            LedgerView.trail(ledger)
                    .forEach(act -> out.println("  " + act.number() + ". " + act.when() + " " + act.who() + ": "
                            + act.what() + ". Reason: " + act.why()));
        }

        private static void list(ProvisoView provisos, PrintWriter out) {
            if (!provisos.mutes().isEmpty()) {
                out.println("Mutes:");
                provisos.mutes()
                        .forEach(row -> out.println(Words.printable(
                                "  " + row.key().label() + " on " + row.key().profile() + ": until "
                                        + row.mute().until() + " (entry " + row.entry() + "). Reason: "
                                        + row.mute().why())));
            }
            provisos.accepted().forEach((change, rows) -> {
                out.println("Accepted for " + Acceptance.inWords(change) + ":");
                rows.forEach(row -> out.println(
                        "  " + row.key().label() + " on " + row.key().profile() + ": " + row.amount() + ", which "
                                + row.state() + " (entry " + row.entry() + ")"));
            });
        }
    }

    @Command(
            name = "edit",
            description = "Scales thresholds, or sets their level or margin. The approved runs stay as they are.",
            footer =
                    "  devbench thresholds edit --store thresholds --series unit-rate.mandelbrot --level 60 --reason \"Product target\"")
    static final class Change extends LedgerCommand {
        @Mixin
        private SeriesOptions series;

        @Option(
                names = "--scale",
                paramLabel = "FACTOR",
                defaultValue = "",
                description = "Multiply the approved runs; 1 restores them.")
        private String scale;

        @Option(
                names = "--level",
                paramLabel = "VALUE",
                defaultValue = "",
                description = "Scale the approved runs of one series to this value.")
        private String level;

        @Option(
                names = "--margin",
                paramLabel = "PERCENT",
                defaultValue = "",
                description = "Use this margin, or with 'auto' the rule's own.")
        private String margin;

        @Override
        LedgerEntry<?, ?> act(Administration administration) throws IOException {
            return administration.edit(series.named(), Edit.parse(scale, level, margin));
        }
    }

    @Command(
            name = "upload",
            description = "Applies an edited thresholds file to the store.",
            footer =
                    "  devbench thresholds upload edited.json --store thresholds --reason \"Left out a run with a stall\"")
    static final class Upload extends LedgerCommand {
        @Parameters(paramLabel = "FILE", description = "A document as 'thresholds show --json' prints it.")
        private Path file;

        @Override
        boolean founds() {
            return true;
        }

        @Override
        LedgerEntry<?, ?> act(Administration administration) throws IOException {
            return administration.upload(new Artifact(file.toString(), TextFiles.readBytes(file))
                    .masked(secrets().get()));
        }
    }

    @Command(
            name = "revoke",
            description = "Removes the thresholds of series.",
            footer =
                    "  devbench thresholds revoke --store thresholds --series 'compiler.*' --reason \"Shaders retired\"")
    static final class Revoke extends LedgerCommand {
        @Mixin
        private SeriesOptions series;

        @Override
        LedgerEntry<?, ?> act(Administration administration) throws IOException {
            return administration.revoke(series.named());
        }
    }

    @Command(
            name = "revert",
            description = "Undoes a ledger entry: restores the thresholds or baselines that it replaced.",
            footer = "  devbench thresholds revert 4 --store thresholds --reason \"Approved the wrong run\"")
    static final class Revert extends LedgerCommand {
        @Parameters(paramLabel = "ENTRY", description = "The number of the ledger entry.")
        private int entry;

        @Override
        LedgerEntry<?, ?> act(Administration administration) throws IOException {
            return administration.revert(entry);
        }
    }
}
