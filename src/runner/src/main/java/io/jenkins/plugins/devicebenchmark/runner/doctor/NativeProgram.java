package io.jenkins.plugins.devicebenchmark.runner.doctor;

import io.jenkins.plugins.devicebenchmark.runner.benchmark.Bench;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.util.List;

/** Whether a phone can get {@code devbench-gl}. One that cannot is still fit for an app team. */
final class NativeProgram implements Check<Bench> {
    private static final String NAME = "NDK and devbench-gl";

    @Override
    public List<Observation> make(Bench bench) throws LabFault, InterruptedException {
        if (!bench.device().platform().isAndroid()) {
            return List.of();
        }
        return List.of(bench.gl()
                .absence()
                .map(absence -> Observation.absent(
                        NAME,
                        "Only apps can be measured: their starts, frames and instrumentations. The GL preflight and the"
                                + " other benchmarks were left out.",
                        absence.reason()))
                .orElseGet(() -> Observation.ok(NAME, "devbench-gl runs on the device.")));
    }
}
