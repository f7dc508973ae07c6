package io.jenkins.plugins.devicebenchmark.core.conformance.view;

import io.jenkins.plugins.devicebenchmark.core.conformance.RunVerdict;
import io.jenkins.plugins.devicebenchmark.core.conformance.Tally;
import io.jenkins.plugins.devicebenchmark.core.deqp.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs side by side: a row for each backend, and a column for each way in which a case of any of them failed. */
public record Backends(List<RunVerdict> verdicts) {
    private static final Set<Status> ALWAYS = Set.of(Status.FAIL, Status.CRASH);

    public Backends {
        verdicts = List.copyOf(verdicts);
    }

    /** A table for each list, since rates of different lists cannot be compared. */
    public static List<Backends> byList(List<RunVerdict> verdicts) {
        return verdicts.stream()
                .collect(Collectors.groupingBy(one -> one.run().key().title(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Backends::new)
                .toList();
    }

    public String title() {
        return verdicts.get(0).run().key().title();
    }

    public List<String> headings() {
        return Stream.concat(
                        Stream.of("Conformance", "Strict Pass", "Measured"),
                        columns().stream().map(Status::code))
                .toList();
    }

    /** The figures of one run, under {@link #headings()}. */
    public List<String> cells(RunVerdict verdict) {
        Tally tally = verdict.tally();
        return Stream.concat(
                        Stream.of(
                                Wording.percent(tally.rate()),
                                Wording.percent(tally.strictRate()),
                                Wording.count(tally.measured())),
                        columns().stream().map(status -> Wording.count(tally.of(status))))
                .toList();
    }

    private List<Status> columns() {
        return Stream.of(Status.values())
                .filter(status -> status.group() != Status.Group.ACCEPTED)
                .filter(status -> ALWAYS.contains(status)
                        || verdicts.stream().anyMatch(one -> one.tally().of(status) > 0))
                .toList();
    }
}
