package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Surroundings;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import java.util.List;
import java.util.Optional;

/** How long a session without a control bears with other load, and what it says about it. */
final class Disturbances {
    private static final int MOST_IN_A_ROW = 4;

    private Disturbances() {}

    /** Whether another attempt is not worth its time. */
    static boolean persist(Series series) {
        List<Run> runs = series.runs();
        return runs.size() >= MOST_IN_A_ROW
                && runs.subList(runs.size() - MOST_IN_A_ROW, runs.size()).stream()
                        .allMatch(Run::disturbed);
    }

    /** What happened to the latest disturbed run, if there is one. */
    static Optional<String> latest(Series series) {
        return series.runs().stream()
                .filter(Run::disturbed)
                .reduce((earlier, later) -> later)
                .map(Disturbances::describe);
    }

    static Problem fault(Series series) {
        int all = series.runs().size();
        int disturbed = all - series.undisturbed().runs().size();
        return Problem.labFault((all == 1 ? "Its run was" : disturbed + " of its " + all + " runs were")
                + " disturbed: " + latest(series).orElseThrow()
                + ". Stop them, or measure against a control. If they are part of the workload, give "
                + LabOptions.IGNORE_LOAD + ".");
    }

    private static String describe(Run run) {
        String names = Optional.ofNullable(run.facts().get(Surroundings.DISTURBED_BY))
                .map(programs -> " (" + programs + ")")
                .orElse("");
        String share = run.surroundings().otherLoad().stream()
                .mapToObj(percent -> Math.round(percent) + "%")
                .findAny()
                .orElse("too much");
        return "other programs" + names + " took " + share + " of the device";
    }
}
