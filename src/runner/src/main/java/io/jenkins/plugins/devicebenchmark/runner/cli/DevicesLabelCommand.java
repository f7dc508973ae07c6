package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench devices label}: names by which jobs choose devices. */
@Command(
        name = "label",
        description = "Adds labels to a device, and prints all that it then has.",
        footer = {
            "  devbench devices label 1A2B3C4D rooted cooled",
            "  devbench devices label 1A2B3C4D --remove cooled",
            "  devbench devices label 1A2B3C4D --set"
        })
final class DevicesLabelCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "SERIAL", description = "The device. It need not be attached.")
    private String serial = "";

    @Parameters(index = "1..*", paramLabel = "LABEL", description = "Words without spaces or commas.")
    private List<String> labels = new ArrayList<>();

    @Option(names = "--remove", description = "Take these labels away instead.")
    private boolean remove;

    @Option(names = "--set", description = "Replace all its labels by these, or by none.")
    private boolean set;

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws LabFault, InterruptedException {
        if (remove && set) {
            throw new InputException("--remove and --set contradict each other. Give one of them.");
        }
        for (String label : labels) {
            if (!label.matches("[^\\s,\\p{Cntrl}]{1,100}")) {
                throw new InputException(
                        "'" + label + "' cannot be a label. Use up to 100 characters, without spaces or commas.");
            }
        }
        new Register(home.home())
                .relabel(
                        Arguments.serial(serial),
                        old -> remove
                                ? old.stream()
                                        .filter(label -> !labels.contains(label))
                                        .toList()
                                : Stream.concat(set ? Stream.empty() : old.stream(), labels.stream())
                                        .toList())
                .labels()
                .forEach(command.commandLine().getOut()::println);
        return ExitStatus.OK;
    }
}
