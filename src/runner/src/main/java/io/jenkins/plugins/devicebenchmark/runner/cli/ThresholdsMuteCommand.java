package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.importer.ResultFolder;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.EntryTypes;
import io.jenkins.plugins.devicebenchmark.core.ledger.LedgerEntry;
import io.jenkins.plugins.devicebenchmark.core.ledger.MuteProposals;
import io.jenkins.plugins.devicebenchmark.core.ledger.Proposal;
import io.jenkins.plugins.devicebenchmark.core.ledger.Transition;
import io.jenkins.plugins.devicebenchmark.core.model.Mute;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code devbench thresholds mute}. */
@Command(
        name = "mute",
        description = "Keeps series from failing a build until a given day. They are still measured and shown.",
        footer =
                "  devbench thresholds mute --store thresholds --series 'compiler.*' --until '2 weeks' --reason \"Bug 812: flaky\"")
final class ThresholdsMuteCommand extends LedgerCommand {
    @Mixin
    private SeriesOptions series = new SeriesOptions();

    @Option(
            names = "--until",
            required = true,
            paramLabel = "DATE",
            description = "The first day, in UTC, on which they can fail again, such as 2030-01-31 or '2 weeks'.")
    private String until = "";

    @Parameters(paramLabel = "RESULTS", description = "Results in which to find series that have no threshold.")
    private List<Path> results = new ArrayList<>();

    @Override
    boolean founds() {
        return !results.isEmpty();
    }

    @Override
    LedgerEntry<?, ?> act(Administration administration) throws IOException {
        List<SeriesKey> measured = results.stream()
                .flatMap(place -> secrets().mask(ResultFolder.read(place, this::warn)).series().stream())
                .map(Series::key)
                .toList();
        Optional<SeriesKey> unseen = series.spelledOut().filter(any -> results.isEmpty());
        Proposal muting = MuteProposals.muting(series.named(), until, Mute.today(), measured, unseen);
        return administration.make((ledger, before) -> {
            Transition transition = muting.from(ledger, before);
            series.idleAmong(List.copyOf(transition.keys(EntryTypes.MUTES)))
                    .forEach(name -> warn("devbench: no series is called '" + Words.printable(name) + "'."));
            return transition;
        });
    }

    /** {@code devbench thresholds unmute}. */
    @Command(
            name = "unmute",
            description = "Ends mutes early.",
            footer =
                    "  devbench thresholds unmute --store thresholds --series 'compiler.*' --reason \"Bug 812 is fixed\"")
    static final class Ending extends LedgerCommand {
        @Mixin
        private SeriesOptions series = new SeriesOptions();

        @Override
        LedgerEntry<?, ?> act(Administration administration) throws IOException {
            return administration.make(MuteProposals.ending(series.named(), Mute.today()));
        }
    }
}
