package io.jenkins.plugins.devicebenchmark.runner.load;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;

/**
 * What the probe did while it ran alone, or beside the workload.
 *
 * @param plannedNs the time that the workload's work was meant for: less than {@code timeNs} if it ran late
 * @param work done on each core
 * @param cpuNs the processor time that the probe got on each core
 */
record Phase(double timeNs, double plannedNs, Samples work, Samples cpuNs) {
    static Phase of(JsonNode record) {
        return new Phase(
                record.get("timeNs").number(),
                record.get("plannedNs").number(),
                Samples.of(record.get("work").numbers()),
                Samples.of(record.get("cpuNs").numbers()));
    }

    /** The work of all cores in a nanosecond, so that each core weighs as much as it gets done. */
    double rate() {
        return work.stream().sum() / timeNs;
    }
}
