package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.Verification;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench thresholds verify}. */
@Command(
        name = "verify",
        description =
                "Checks every entry of the ledger and every approved file. A verdict checks only those that it uses.",
        footer = "  devbench thresholds verify --store thresholds")
final class ThresholdsVerifyCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Option(names = "--store", required = true, paramLabel = "DIR", description = "The approval store.")
    private Path store;

    @Override
    public void run() {
        Ledger ledger = LedgerCommand.existing(store);
        Verification found = Verification.of(ledger);
        PrintWriter err = command.commandLine().getErr();
        ledger.warning().ifPresent(err::println);
        found.faults().forEach(err::println);
        if (!found.faults().isEmpty()) {
            throw new InputException(
                    "The ledger in " + store + " is damaged. Restore the files named above from a backup.");
        }
        command.commandLine()
                .getOut()
                .println("The ledger in " + store + " is whole (entries: " + found.entries() + ", files: "
                        + found.files() + ").");
    }
}
