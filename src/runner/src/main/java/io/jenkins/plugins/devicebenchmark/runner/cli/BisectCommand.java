package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.bisect.Bisection;
import io.jenkins.plugins.devicebenchmark.core.bisect.BisectionJson;
import io.jenkins.plugins.devicebenchmark.core.bisect.Conclusion;
import io.jenkins.plugins.devicebenchmark.core.bisect.Notebook;
import io.jenkins.plugins.devicebenchmark.core.bisect.Search;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.Glob;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Remote;
import io.jenkins.plugins.devicebenchmark.core.options.BisectOptions;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.core.options.RunOptions;
import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import io.jenkins.plugins.devicebenchmark.runner.bisect.Builds;
import io.jenkins.plugins.devicebenchmark.runner.bisect.DeviceRig;
import io.jenkins.plugins.devicebenchmark.runner.bisect.Prerequisites;
import io.jenkins.plugins.devicebenchmark.runner.bisect.Repository;
import io.jenkins.plugins.devicebenchmark.runner.bisect.Workshop;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code devbench bisect}. */
@Command(
        name = "bisect",
        description = {
            "Finds the commit that made a benchmark slower. It builds commits in copies of this Git checkout, which"
                    + " stays as it is, and measures them in pairs. If it is stopped, run the same command again to continue."
        },
        showEndOfOptionsDelimiterInUsageHelp = true,
        exitCodeList = {"0:The last line has the hash of the first slower commit", "2:Bad usage or input", "3:Undecided"
        },
        footer = {
            "  devbench bisect --good v1.4 --bad HEAD --build make -- command --device local --no-gl --command ./prog",
            "  devbench bisect --good v24.1 --bad main --build ./build.sh --series '*mandelbrot*' -- \\",
            "      compiler --device 4A1B --gl-library out/libGLES.so --out bisection"
        })
final class BisectCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private final Flags flags = new Flags(BisectOptions.OF_COMMAND);

    @Option(
            names = "--checkout",
            paramLabel = "DIR",
            defaultValue = ".",
            description = "Where in a Git checkout to build and measure. Default: here.")
    private Path folder;

    @Parameters(
            paramLabel = "KIND OPTION",
            description =
                    "The benchmark, as for 'devbench run'. --out is optional, and gets " + Bisection.FILE_NAME + ".")
    private List<String> words = new ArrayList<>();

    private Repository checkout;
    private String good;
    private String bad;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Options given = flags.read();
        ConsoleProgress progress = new ConsoleProgress(command.commandLine().getErr());
        RunExperiment experiment = new RunExperiment(command, words, progress);
        checkout = Repository.around(folder.toAbsolutePath());
        resolveEnds(given, progress);
        if (experiment.out().filter(Files::isRegularFile).isPresent()) {
            throw new InputException(experiment.out().get() + " is a file. Give --out a folder.");
        }
        Prerequisites.lacking(experiment.home().folder()).ifPresent(lack -> {
            throw new InputException(lack.cause() + " " + lack.remedy());
        });
        Abort abort = new Abort();
        try (abort;
                Workshop workshop = Workshop.open(experiment.home().file("bisections"), identity(given, experiment))) {
            Notebook notebook = given.has(BisectOptions.FRESH) ? new Notebook() : workshop.notebook(progress);
            if (notebook.hasPairs()) {
                progress.say("Going on with what was measured before this bisection was stopped. To start afresh, give "
                        + BisectOptions.FRESH + ".");
            } else {
                // Whatever kept it from measuring may have been mended in the checkout since.
                notebook = new Notebook();
                workshop.clear();
            }
            Conclusion conclusion = search(given, experiment, workshop, notebook, progress);
            report(notebook, conclusion, experiment.out());
            boolean cutShort = conclusion.ending() == Conclusion.Ending.STOPPED
                    || conclusion.ending() == Conclusion.Ending.UNUSABLE;
            if (!cutShort || !notebook.hasPairs()) {
                workshop.discard();
            }
            return conclusion.culprit().isPresent() ? ExitStatus.OK : ExitStatus.INCOMPLETE;
        }
    }

    private void resolveEnds(Options given, Progress progress) throws IOException, InterruptedException {
        String named = checkout.resolve(BisectOptions.GOOD, given.get(BisectOptions.GOOD));
        bad = checkout.resolve(BisectOptions.BAD, given.get(BisectOptions.BAD));
        good = checkout.base(named, bad)
                .orElseThrow(() -> new InputException(BisectOptions.GOOD + " and " + BisectOptions.BAD
                        + " share no history. If the clone is shallow, fetch more of it."));
        if (good.equals(bad)) {
            throw new InputException(BisectOptions.BAD + " must be a later commit than " + BisectOptions.GOOD
                    + ", but it is " + (named.equals(bad) ? "the same." : "an earlier one. Exchange them."));
        }
        if (!good.equals(named)) {
            progress.say("The good commit is on another branch, so the bisection starts where the two part: "
                    + Bisection.brief(good) + ".");
        }
        if (checkout.hasUncommittedChanges()) {
            progress.say("The checkout has changes that are not committed. They stay, and no build has them.");
        }
    }

    /** All that makes its pairs what they are. */
    private String identity(Options given, RunExperiment experiment) {
        Stream<String> options = given
                .with(experiment.options())
                .without(List.of(BisectOptions.GOOD, BisectOptions.BAD, BisectOptions.FRESH, LabOptions.WAIT_TIMEOUT))
                .without(RunOptions.ALL.options())
                .texts()
                .entrySet()
                .stream()
                .map(option -> option.getKey().name() + option.getValue())
                .sorted();
        return secrets()
                .mask(Stream.concat(Stream.of(checkout.folder().toString(), good, bad, experiment.kind()), options)
                        .collect(Collectors.joining("\0")));
    }

    private Conclusion search(
            Options given, RunExperiment experiment, Workshop workshop, Notebook notebook, ConsoleProgress progress)
            throws IOException {
        Optional<Glob> choice = given.find(BisectOptions.SERIES).map(Glob::new);
        try (DeviceRig rig = new DeviceRig(
                new Builds(checkout, workshop, experiment.home().folder(), given, List.of(good, bad), progress),
                experiment,
                choice,
                bad,
                secrets(),
                progress)) {
            return new Search(checkout, rig, notebook, workshop::keep, progress::say).run(good, bad);
        } catch (DeviceRig.Fault fault) {
            return stopped("Lab fault: " + secrets().maskOutput(fault.getMessage()));
        } catch (InterruptedException | ClosedByInterruptException | InterruptedIOException aborted) {
            return stopped("It was aborted.");
        } catch (InputException mistake) {
            if (!notebook.hasPairs()) {
                workshop.discard();
            }
            throw mistake;
        }
    }

    private static Conclusion stopped(String why) {
        // The report is still to be written.
        Thread.interrupted();
        return Conclusion.of(Conclusion.Ending.STOPPED, why + " Start the same bisection again to go on.");
    }

    private void report(Notebook notebook, Conclusion conclusion, Optional<Path> out)
            throws IOException, InterruptedException {
        String origin = secrets().mask(new Remote(checkout.origin()).address());
        Bisection untitled = Bisection.of(origin, good, bad, notebook, conclusion);
        Bisection bisection = untitled.withTitles(checkout.titles(untitled.commits(), secrets()));
        bisection.lines().forEach(command.commandLine().getOut()::println);
        if (out.isPresent()) {
            TextFiles.write(out.get().resolve(Bisection.FILE_NAME), BisectionJson.write(bisection));
        }
    }

    private Secrets secrets() {
        return CallSecrets.of(command).get();
    }
}
