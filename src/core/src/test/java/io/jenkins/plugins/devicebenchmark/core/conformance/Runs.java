package io.jenkins.plugins.devicebenchmark.core.conformance;

import io.jenkins.plugins.devicebenchmark.core.deqp.Status;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Conformance runs for tests. */
public final class Runs {
    public static final RunKey KEY = new RunKey("gl33-main", "Pixel 9", "");

    private Runs() {}

    /** @param text a name and the statuses of its attempts, such as "p.a Fail Pass" */
    public static CaseResult result(String text) {
        String[] words = text.split(" ");
        return Stream.of(words)
                .skip(1)
                .map(code -> Status.of(code).orElseThrow())
                .map(status -> status.failed()
                        ? CaseResult.of(words[0], status, "why", "a\tlog\n")
                        : CaseResult.of(words[0], status))
                .reduce(CaseResult::rerun)
                .orElseThrow();
    }

    public static ConformanceRun shard(Slice shard, Optional<Problem> problem, String... cases) {
        return new ConformanceRun(
                KEY,
                Coverage.of(List.of("p.a"), shard),
                Basis.NONE,
                Map.of("model", "Pixel 9"),
                List.of(),
                problem,
                Stream.of(cases).map(Runs::result).toList());
    }

    public static ConformanceRun of(String... cases) {
        return shard(Slice.WHOLE, Optional.empty(), cases);
    }
}
