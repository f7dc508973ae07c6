package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.format.JsonText;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.lab.Overview;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Access;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench devices}: lists this machine's devices; its subcommands look after them. */
@Command(
        name = "devices",
        description = "Lists this machine's devices, their condition, and who holds or waits for each.",
        subcommands = {
            DevicesAcquireCommand.class,
            DevicesReleaseCommand.class,
            DevicesLabelCommand.class,
            DevicesOfferCommand.class,
            DevicesQuarantineCommand.class,
            DevicesUnquarantineCommand.class
        },
        footer = {"  devbench devices", "  devbench devices --json --adb-port 5038"})
final class DevicesCommand implements Callable<Integer> {
    private static final List<String> HEADINGS =
            List.of("SERIAL", "STATE", "MODEL", "ABI", "API", "BATTERY", "THERMAL", "LABELS");

    @Option(names = "--json", description = "Print a JSON document instead of a table.")
    private boolean json;

    @Mixin
    private final Flags flags = new Flags(LabOptions.ACCESS);

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws LabFault, InterruptedException {
        Overview overview = Overview.read(home.home(), Access.of(flags.read()));
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.print(JsonText.format(overview.toJson()));
        } else {
            print(overview.devices(), out);
        }
        // Jenkins reads both streams as one, where the note must not land inside the document.
        out.flush();
        overview.adbProblem().ifPresent(ConsoleProgress.linesOf(command)::say);
        return ExitStatus.OK;
    }

    private static void print(List<Overview.Row> rows, PrintWriter out) {
        List<List<String>> table = Stream.concat(
                        Stream.of(HEADINGS), rows.stream().map(DevicesCommand::cells))
                .toList();
        String format = IntStream.range(0, HEADINGS.size())
                .mapToObj(column -> "%-"
                        + table.stream()
                                .mapToInt(cells -> cells.get(column).length())
                                .max()
                                .orElse(1) + "s")
                .collect(Collectors.joining("  "));
        out.println(String.format(Locale.ROOT, format, HEADINGS.toArray()).stripTrailing());
        for (Overview.Row row : rows) {
            out.println(String.format(Locale.ROOT, format, cells(row).toArray()).stripTrailing());
            if (!row.otherNames().isEmpty()) {
                out.println("  also known as " + String.join(", ", row.otherNames()));
            }
            row.holder()
                    .ifPresent(holder ->
                            out.println("  held by " + holder.claimant().holder() + " since " + holder.since()
                                    + " (owner " + holder.claimant().owner() + ")"));
            if (!row.queue().isEmpty()) {
                out.println("  waiting: " + String.join(", ", row.queue()));
            }
            row.entry()
                    .quarantine()
                    .ifPresent(quarantine ->
                            out.println("  in quarantine since " + quarantine.since() + ": " + quarantine.reason()));
            row.problem().ifPresent(problem -> out.println("  " + problem));
        }
    }

    private static List<String> cells(Overview.Row row) {
        List<String> cells = new ArrayList<>(List.of(row.serial(), row.state()));
        cells.addAll(row.reading()
                .map(reading -> List.of(
                        reading.identity().name(),
                        reading.identity().abi(),
                        orDash(reading.identity().api(), ""),
                        orDash(reading.battery().percent(), "%"),
                        reading.heat()
                                + reading.thermal()
                                        .degrees()
                                        .map(degrees -> ", " + degrees + " C")
                                        .orElse("")))
                .orElse(Collections.nCopies(5, "-")));
        cells.add(String.join(" ", row.entry().labels()));
        return cells;
    }

    private static String orDash(OptionalInt number, String unit) {
        return number.isPresent() ? number.getAsInt() + unit : "-";
    }
}
