package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench thresholds init}. */
@Command(
        name = "init",
        description =
                "Makes an empty approval store. Unlike an empty folder, it can serve as --reference before the first approval.",
        footer = "  devbench thresholds init --store thresholds")
final class ThresholdsInitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(names = "--store", required = true, paramLabel = "DIR", description = "The folder for the approval store.")
    private Path store;

    @Override
    public Integer call() throws IOException {
        LedgerCommand.requireOwnFolder(store);
        boolean made = new Ledger(store).create();
        command.commandLine()
                .getOut()
                .println(store
                        + (made ? " is now an approval store, without thresholds." : " is an approval store already."));
        return ExitStatus.OK;
    }
}
