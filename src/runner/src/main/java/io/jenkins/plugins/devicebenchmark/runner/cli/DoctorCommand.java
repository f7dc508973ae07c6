package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.options.ConformanceOptions;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.runner.conformance.Rehearsal;
import io.jenkins.plugins.devicebenchmark.runner.doctor.Checkup;
import io.jenkins.plugins.devicebenchmark.runner.doctor.CheckupReport;
import io.jenkins.plugins.devicebenchmark.runner.lab.Acquisition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench doctor}. */
@Command(
        name = "doctor",
        description = "Checks in about a minute that a device is fit for benchmarks: its system commands, its GL"
                + " driver and a short run of each benchmark.",
        footer = {"  devbench doctor --device local", "  devbench doctor --model 'Pixel 9' --out checkup.md"})
final class DoctorCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Where to write the report, in Markdown. Default: standard output.")
    private Optional<Path> out = Optional.empty();

    @Mixin
    private final Flags flags = new Flags(LabOptions.ONE_DEVICE.plus(ConformanceOptions.OF_A_TRIAL));

    @Mixin
    private LabHomeOption home = new LabHomeOption();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Optional<OutputFile> file = out.map(path -> new OutputFile("--out", path));
        ConsoleProgress progress = new ConsoleProgress(command.commandLine().getErr());
        Options given = flags.read();
        if (given.has(ConformanceOptions.BINARY) != given.has(ConformanceOptions.CASE_LIST)) {
            throw new InputException(
                    "--binary and --case-list belong together. Give both, to try a CTS on the device.");
        }
        Optional<Rehearsal> conformance = Optional.of(given)
                .filter(any -> given.has(ConformanceOptions.BINARY))
                .map(Rehearsal::new);
        CheckupReport report = new Checkup(progress)
                .run(Acquisition.of(home.home(), given, CallSecrets.of(command).get(), progress), conformance);
        String text = CallSecrets.of(command).get().maskOutput(report.markdown(new Version().getVersion()[0]));
        if (file.isPresent()) {
            file.get().write(text);
            progress.say(report.headline() + " The report is " + out.orElseThrow() + ".");
        } else {
            command.commandLine().getOut().print(text);
        }
        return report.passed() ? ExitStatus.OK : ExitStatus.INCOMPLETE;
    }
}
