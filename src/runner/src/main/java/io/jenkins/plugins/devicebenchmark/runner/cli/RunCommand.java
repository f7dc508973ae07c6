package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.runner.benchmark.Benchmark;
import java.util.concurrent.Callable;

/** What every {@code devbench run} command does with its benchmark: take a device, measure, rerun, save and judge. */
abstract class RunCommand implements Callable<Integer> {
    /** @throws InputException if the options make no sense */
    abstract Benchmark benchmark();

    @Override
    public Integer call() {
        throw new UnsupportedOperationException();
    }
}
