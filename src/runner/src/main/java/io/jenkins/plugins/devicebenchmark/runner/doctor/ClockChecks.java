package io.jenkins.plugins.devicebenchmark.runner.doctor;

import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.runner.device.Cores;
import io.jenkins.plugins.devicebenchmark.runner.device.LabDevice;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import io.jenkins.plugins.devicebenchmark.runner.lab.provisioning.FixedPerformance;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What keeps the processors' speed the same from run to run. */
final class ClockChecks {
    private static final String CORES = "Classes of cores";
    private static final String MODE = "Fixed performance mode";

    private ClockChecks() {}

    static List<Observation> cores(LabDevice device) throws LabFault, InterruptedException {
        return List.of(describe(Cores.read(device)));
    }

    private static Observation describe(Cores cores) {
        if (cores.classes().isEmpty()) {
            return Observation.absent(
                    CORES,
                    "The system does not tell how fast its cores are, so the compiler runs on any.",
                    "If they differ, judge the compiler by pairs, with a control.");
        }
        if (cores.classes().size() == 1) {
            return Observation.ok(CORES, "All cores are alike, so the compiler runs on any.");
        }
        String all = cores.classes().stream()
                .map(one -> Cores.list(one.cores()) + (one.parked() ? " (may be parked)" : ""))
                .collect(Collectors.joining("; ", "From the slowest: ", ". "));
        Optional<Cores.CoreClass> chosen = cores.choose(Optional.empty());
        String detail = all
                + chosen.map(one -> "The compiler is pinned to " + Cores.list(one.usable()) + ".")
                        .orElse("The runner may use none of them.");
        return chosen.filter(Cores.CoreClass::isDependable).isPresent()
                ? Observation.ok(CORES, detail)
                : Observation.warning(
                        CORES,
                        detail + " No class has two cores that the runner may use and that stay awake.",
                        "Widen the cpuset of the agent or of adbd, if it has one.");
    }

    static List<Observation> fixedPerformance(LabDevice device) throws LabFault, InterruptedException {
        if (!device.platform().isAndroid()) {
            return List.of();
        }
        Shell.Answer answer = FixedPerformance.turnOff(device);
        return List.of(
                answer.succeeded()
                        ? Observation.ok(
                                MODE,
                                "It is available, and " + LabOptions.LOCK_CLOCKS + " uses it where there is no root.")
                        : new Observation(
                                MODE,
                                Observation.State.ABSENT,
                                "The device lacks it. It needs Android 11 and support in the power HAL.",
                                "Use a device with root for " + LabOptions.LOCK_CLOCKS
                                        + ", or measure in pairs, with a control.",
                                List.of(answer.text())));
    }
}
