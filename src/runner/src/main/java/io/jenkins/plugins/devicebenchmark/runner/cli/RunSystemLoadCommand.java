package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Pairable;
import io.jenkins.plugins.devicebenchmark.runner.load.SystemLoad;
import io.jenkins.plugins.devicebenchmark.runner.load.Timing;
import io.jenkins.plugins.devicebenchmark.runner.workload.Seconds;
import io.jenkins.plugins.devicebenchmark.runner.workload.Workload;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code devbench run system-load}. */
@Command(
        name = "system-load",
        description = "Measures the percentage of the device's capacity that a paced workload takes.",
        footer = {
            "  devbench run system-load --device local --workload playback --out results",
            "  devbench run system-load --device local --workload duty-cycle --share 10 --out results",
            "  devbench run system-load --device local --command 'mpv --loop clip.mp4' --name video --out results"
        })
final class RunSystemLoadCommand extends RunCommand {
    @Option(names = "--workload", paramLabel = "NAME", description = "A built-in workload: playback or duty-cycle.")
    private String builtIn;

    @Option(
            names = "--command",
            paramLabel = "CMD",
            description = "A shell command on the device that runs until it is stopped. Each round starts it anew.")
    private String command;

    @Option(
            names = "--share",
            paramLabel = "PERCENT",
            description = "How much of the device the duty cycle takes. Default: 25.")
    private Integer share;

    @Option(names = "--rounds", paramLabel = "N", description = "How often the load is measured. Default: 5.")
    private int rounds = Timing.STANDARD_ROUNDS;

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "The length of each phase, with the workload and without it. Default: 3.")
    private String duration;

    @Option(
            names = "--warmup",
            paramLabel = "SECONDS",
            description = "How long the workload runs before each phase. Default: a third of the duration.")
    private String warmup;

    @Option(
            names = "--min-idle",
            paramLabel = "PERCENT",
            description = "A device with less than this idle is too busy to measure, a lab fault. Default: 25.")
    private int minIdle = SystemLoad.STANDARD_MIN_IDLE;

    @Mixin
    private final WorkloadOptions workload = new WorkloadOptions();

    @Override
    Pairable benchmark() {
        WorkloadOptions.requireOne("--workload and --command", builtIn, command);
        Workload chosen = builtIn != null
                ? workload.builtIn("workload", builtIn, SystemLoad.WORKLOADS)
                : workload.own(commandWorkload(command));
        if (share != null && !SystemLoad.DUTY_CYCLE.equals(chosen.options().get("workload"))) {
            throw new InputException("--share applies only to --workload duty-cycle. Leave it out.");
        }
        Timing timing = Timing.of(
                rounds,
                duration == null ? Timing.STANDARD_DURATION : Seconds.parse("--duration", duration),
                Optional.ofNullable(warmup).map(text -> Seconds.parse("--warmup", text)));
        return new SystemLoad(chosen, timing, Objects.requireNonNullElse(share, SystemLoad.STANDARD_SHARE), minIdle);
    }
}
