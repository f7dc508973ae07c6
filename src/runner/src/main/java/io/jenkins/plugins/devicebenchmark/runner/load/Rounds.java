package io.jenkins.plugins.devicebenchmark.runner.load;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out the load from phases that alternate, beginning and ending with the probe alone.
 *
 * @param capacity the device's processors; more than the probe has cores under a container limit such as 2.5
 */
record Rounds(List<Phase> phases, double capacity) {
    private static final double PRECISION = 1e3;

    /**
     * The work that the probe lost in each round, in percent of what the device can do. It is lost against the mean of
     * the phases before and after, which cancels a steady drift.
     */
    double[] loadPercent() {
        double fullRate = fullRate() * capacity / cores();
        return IntStream.range(0, phases.size() / 2)
                .mapToDouble(round -> {
                    Phase loaded = phases.get(2 * round + 1);
                    double aloneRate = (phases.get(2 * round).rate()
                                    + phases.get(2 * round + 2).rate())
                            / 2;
                    double lostWork = (aloneRate - loaded.rate()) * loaded.timeNs();
                    double percent = 100 * lostWork / (fullRate * loaded.plannedNs());
                    return Math.round(Math.max(0, Math.min(100, percent)) * PRECISION) / PRECISION;
                })
                .toArray();
    }

    /** How much of the device the probe got when it was alone. The rest went to other programs. */
    double idlePercent() {
        double rate = alone().mapToDouble(Phase::rate).average().orElse(0);
        return rate > 0 ? Math.min(100, 100 * rate / fullRate()) : 0;
    }

    /** What the probe would do with every core to itself. A core that it never got is taken as an average one. */
    private double fullRate() {
        return IntStream.range(0, cores())
                        .mapToDouble(core -> alone().mapToDouble(
                                                phase -> phase.work().get(core))
                                        .sum()
                                / alone().mapToDouble(phase -> phase.cpuNs().get(core))
                                        .sum())
                        .filter(Double::isFinite)
                        .average()
                        .orElse(0)
                * cores();
    }

    private int cores() {
        return phases.get(0).work().size();
    }

    private Stream<Phase> alone() {
        return IntStream.rangeClosed(0, phases.size() / 2).mapToObj(round -> phases.get(2 * round));
    }
}
