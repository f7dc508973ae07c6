package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Pairable;
import io.jenkins.plugins.devicebenchmark.runner.latency.AppStart;
import io.jenkins.plugins.devicebenchmark.runner.latency.Harness;
import io.jenkins.plugins.devicebenchmark.runner.latency.InstrumentedLatency;
import io.jenkins.plugins.devicebenchmark.runner.latency.OwnSuite;
import io.jenkins.plugins.devicebenchmark.runner.latency.Repetition;
import io.jenkins.plugins.devicebenchmark.runner.latency.StartMode;
import io.jenkins.plugins.devicebenchmark.runner.latency.TaggedLatency;
import io.jenkins.plugins.devicebenchmark.runner.workload.Seconds;
import io.jenkins.plugins.devicebenchmark.runner.workload.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code devbench run latency}. */
@Command(
        name = "latency",
        description = {
            "Times something from end to end, many times over: the built-in tests of Android's services, broadcasts and"
                    + " providers; your own instrumentation (--install); an app's start (--app); or the span between two"
                    + " timestamps on any device (--command)."
        },
        footer = {
            "  devbench run latency --device 4A1B --no-gl --out results",
            "  devbench run latency --device 4A1B --no-gl --install app.apk --install tests.apk --out results",
            "  devbench run latency --device 4A1B --no-gl --app com.example.feed --start cold --out results",
            "  devbench run latency --device local --command ./client --from request --to handled --out results"
        })
final class RunLatencyCommand extends RunCommand {
    private static final List<String> OWN = List.of(
            "--classes",
            "--runner",
            "--argument",
            "--app",
            "--start",
            "--command",
            "--from",
            "--to",
            "--name",
            "--iterations",
            "--warmup",
            "--pause");

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--classes",
            paramLabel = "PATTERNS",
            description = "Only these tests: CLASS or CLASS#METHOD, with * and commas. The package may be left out.")
    private String classes = "*";

    @Option(
            names = "--runner",
            paramLabel = "NAME",
            description = "The test package, or PACKAGE/RUNNER. Default: the one runner in the APKs of --install.")
    private Optional<String> runner = Optional.empty();

    @Option(names = "--argument", paramLabel = "KEY=VALUE", description = "For 'am instrument -e'. Repeatable.")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = "--app",
            paramLabel = "PACKAGE",
            description = "Time the start of this app, or of PACKAGE/ACTIVITY.")
    private String app;

    @Option(names = "--start", paramLabel = "MODES", description = "Default: cold,warm,hot.")
    private String start = "cold,warm,hot";

    @Option(
            names = "--command",
            paramLabel = "CMD",
            description = "A shell command on the device whose processes send timestamps, through devbench.h or as"
                    + " lines 'devbench-time TAG NANOSECONDS [ID]'.")
    private String command;

    @Option(names = "--from", paramLabel = "TAG", description = "The tag that starts an iteration of --command.")
    private String from;

    @Option(names = "--to", paramLabel = "TAG", description = "The tag that ends it.")
    private String to;

    @Option(names = "--name", paramLabel = "NAME", description = "Names the series of --command or --app.")
    private Optional<String> name = Optional.empty();

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "Samples in a run. Default: 30 for the built-in tests, 20 for --app, 100 for --command.")
    private Optional<Integer> iterations = Optional.empty();

    @Option(names = "--warmup", paramLabel = "N", description = "Iterations to ignore first. Default: 3, 2 and 10.")
    private Optional<Integer> warmup = Optional.empty();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long to wait for a time. Default: 10; for --app 60; for a whole test of your own 1800.")
    private Optional<String> timeout = Optional.empty();

    @Option(
            names = "--pause",
            paramLabel = "SECONDS",
            description = "How long Android may settle around an iteration. Default: 0.2; for --app 1.")
    private Optional<String> pause = Optional.empty();

    @Override
    Pairable benchmark() {
        List<Path> apks = takeApks();
        if (command != null) {
            allowOnly("--command", "--command --from --to --name --iterations --warmup");
            if (from == null || to == null) {
                throw new InputException("--command needs --from and --to: the tags between which to measure.");
            }
            Workload workload = commandWorkload(command);
            return new TaggedLatency(
                    name.map(workload::named).orElse(workload), from, to, repetition(Repetition.OF_TAGS), apks);
        }
        if (app != null) {
            allowOnly("--app", "--app --start --name --iterations --warmup --pause");
            return new AppStart(app.strip(), name, StartMode.parse(start), repetition(Repetition.OF_STARTS), apks);
        }
        if (apks.isEmpty() && runner.isEmpty()) {
            allowOnly("the built-in tests", "--classes --iterations --warmup --pause");
            return new InstrumentedLatency(new Harness(repetition(Repetition.OF_HARNESS)), classes);
        }
        allowOnly("tests of your own", "--classes --runner --argument");
        return new InstrumentedLatency(
                new OwnSuite(
                        apks,
                        runner.map(String::strip),
                        OwnSuite.parseArguments(arguments),
                        timeout(OwnSuite.STANDARD_LIMIT)),
                classes);
    }

    /** An option that is ignored would let people believe that it had an effect. */
    private void allowOnly(String what, String options) {
        List<String> allowed = List.of(options.split(" "));
        for (String option : OWN) {
            if (!allowed.contains(option) && spec.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new InputException(option + " does not apply to " + what + ". Leave it out, or "
                        + switch (option) {
                            case "--from", "--to" -> "give --command.";
                            case "--start" -> "give --app.";
                            default -> "use only " + String.join(", ", allowed) + " and --timeout.";
                        });
            }
        }
    }

    private Repetition repetition(Repetition standard) {
        return new Repetition(
                iterations.orElse(standard.iterations()),
                warmup.orElse(standard.warmup()),
                timeout(standard.timeout()),
                pause.map(text -> Seconds.parse("--pause", text).toDuration()).orElse(standard.pause()));
    }

    private Duration timeout(Duration standard) {
        Duration limit = timeout.map(text -> Seconds.parse("--timeout", text).toDuration())
                .orElse(standard);
        if (limit.isZero()) {
            throw new InputException("--timeout must be at least 0.1 seconds.");
        }
        return limit;
    }
}
