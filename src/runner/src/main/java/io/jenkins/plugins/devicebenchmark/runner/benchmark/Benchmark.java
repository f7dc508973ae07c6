package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.time.Duration;
import java.util.List;

/** A kind of measurement with its settings. Bad settings are refused on construction, before a device is taken. */
public interface Benchmark {
    /** The series that it will measure, without runs. */
    List<Series> plan(String profile);

    /** Puts on the device what the launches need, and returns the plan for it. Those with a problem are not launched. */
    default List<Series> prepare(Bench bench, Progress progress) throws LabFault, InterruptedException {
        return plan(bench.profile());
    }

    /**
     * Whether only a launch shows which series there are. A planned series then gives way to what its first launch
     * returns, which may be several series or none.
     */
    default boolean findsSeries() {
        return false;
    }

    /** Whether its settings say how busy the device may be, so that no run that it returns is taken as disturbed. */
    default boolean acceptsOtherLoad() {
        return false;
    }

    /** What was asked for. A threshold in here whose series is not measured makes the run incomplete. */
    default List<Selection> asked(String profile) {
        return plan(profile).stream().map(series -> Selection.of(series.key())).toList();
    }

    /** Splits planned series into launches. Results are saved after each, and a lost device repeats only one. */
    default List<List<Series>> batches(List<Series> planned) {
        return List.of(planned);
    }

    /** A first guess at how long one launch of a batch takes. */
    Duration estimate(List<Series> batch);

    /**
     * Measures a batch in a fresh process on the device.
     *
     * @return each series of the batch, with either one run or a problem
     */
    List<Series> launch(Bench bench, List<Series> batch, Progress progress) throws LabFault, InterruptedException;
}
