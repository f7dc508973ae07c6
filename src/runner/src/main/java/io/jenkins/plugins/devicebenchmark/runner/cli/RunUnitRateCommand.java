package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Pairable;
import io.jenkins.plugins.devicebenchmark.runner.rate.UnitRate;
import io.jenkins.plugins.devicebenchmark.runner.workload.Seconds;
import io.jenkins.plugins.devicebenchmark.runner.workload.Workload;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code devbench run unit-rate}. */
@Command(
        name = "unit-rate",
        description = "Counts the units of work that a scene, a command or an Android app completes every 100 ms.",
        footer = {
            "  devbench run unit-rate --device local --scene mandelbrot --out results",
            "  devbench run unit-rate --device local --command './encoder --verbose' --name encoder --out results",
            "  devbench run unit-rate --device 4A1B --app com.example.feed \\",
            "      --drive 'input swipe 500 1500 500 300 400' --out results"
        })
final class RunUnitRateCommand extends RunCommand {
    @Option(
            names = "--scene",
            paramLabel = "NAME",
            description = "A built-in scene: fill-rate, geometry, texturing, mandelbrot or draw-calls.")
    private String scene;

    @Option(
            names = "--command",
            paramLabel = "CMD",
            description = "A shell command on the device that runs until it is stopped. Each line that it prints is"
                    + " one unit, unless it reports units through devbench.h.")
    private String command;

    @Option(names = "--app", paramLabel = "PACKAGE", description = "An installed Android app. Each frame is one unit.")
    private String app;

    @Option(
            names = "--drive",
            paramLabel = "CMD",
            description = "A shell command on the device that keeps the app drawing. It is run again whenever it ends.")
    private String drive;

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "The length of a run, warm-up included. Another length is another series. Default: 60.")
    private String duration;

    @Option(
            names = "--warmup",
            paramLabel = "SECONDS",
            description = "How much of the run's start is ignored. Default: a quarter of the duration.")
    private String warmup;

    @Mixin
    private final WorkloadOptions workload = new WorkloadOptions();

    @Override
    Pairable benchmark() {
        return new UnitRate(
                workload(),
                duration == null ? UnitRate.STANDARD_DURATION : Seconds.parse("--duration", duration),
                Optional.ofNullable(warmup).map(text -> Seconds.parse("--warmup", text)));
    }

    private Workload workload() {
        WorkloadOptions.requireOne("--scene, --command and --app", scene, command, app);
        if (app != null) {
            return workload.own(Workload.app(app, Optional.ofNullable(drive)));
        }
        if (drive != null) {
            throw new InputException("--drive drives an app. Name the app with --app, or leave --drive out.");
        }
        return scene != null
                ? workload.builtIn("scene", scene, UnitRate.SCENES)
                : workload.own(commandWorkload(command));
    }
}
