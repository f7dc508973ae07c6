package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.importer.ResultFolder;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.BudgetProposals;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerEntry;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code devbench thresholds budget}. */
@Command(
        name = "budget",
        description =
                "Sets, changes or removes budgets: fixed limits that apply in addition to thresholds and controls.",
        footer = {
            "  devbench thresholds budget --store thresholds --series 'compiler.*' --limit 'median under 50 ms' --reason \"Loading time\"",
            "  devbench thresholds budget --store thresholds --series 'compiler.*' --remove --reason \"No longer promised\""
        })
final class ThresholdsBudgetCommand extends LedgerCommand {
    @Mixin
    private SeriesOptions series = new SeriesOptions();

    @Option(
            names = "--limit",
            paramLabel = "BUDGET",
            description =
                    "Such as 'p99 under 16.7 ms', 'at most 5 MB' or 'at least 60 fps'. It replaces a budget on the same statistic. May be repeated.")
    private List<String> limits = new ArrayList<>();

    @Option(
            names = "--remove",
            arity = "0..1",
            fallbackValue = "",
            paramLabel = "STATISTIC",
            description = "Remove the series' budgets, or only that on one statistic, such as p99 or value.")
    private String removed;

    @Parameters(paramLabel = "RESULTS", description = "Results in which to find series that have no threshold.")
    private List<Path> results = new ArrayList<>();

    @Override
    boolean founds() {
        return removed == null;
    }

    @Override
    LedgerEntry<?, ?> act(Administration administration) throws IOException {
        if (limits.isEmpty() == (removed == null)) {
            throw new InputException("Give either --limit, such as --limit 'p99 under 16.7 ms', or --remove.");
        }
        if (removed != null) {
            return administration.make(BudgetProposals.removal(series.named(), removed));
        }
        Map<SeriesKey, Metric> measured = new HashMap<>();
        results.stream()
                .flatMap(place -> secrets().mask(ResultFolder.read(place, this::warn)).series().stream())
                .filter(one -> one.value().isPresent())
                .forEach(one -> measured.put(one.key(), one.metric()));
        // With results at hand, a name that is not among them is a slip.
        Optional<SeriesKey> unseen = series.spelledOut().filter(any -> results.isEmpty());
        return administration.make(BudgetProposals.setting(series.named(), limits, measured, unseen));
    }
}
