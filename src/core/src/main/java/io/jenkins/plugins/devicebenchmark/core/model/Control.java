package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What was measured of the subject that a series is held against.
 *
 * @param name for people: what sets it apart from the candidate, or which approved subject it is
 * @param approved its digest, if it is an approved subject
 * @param runs at full length, each made next to the series' own run of the same index
 * @param runSeconds how long one full-length run of each side takes
 */
public record Control(String name, Optional<String> approved, List<Run> runs, double runSeconds, List<Pair> pairs) {
    public Control {
        runs = List.copyOf(runs);
        pairs = List.copyOf(pairs);
    }

    /** One of which nothing has been measured yet. */
    public static Control named(String name, Optional<String> approved) {
        return new Control(name, approved, List.of(), 0, List.of());
    }

    public Control plusRun(Run run, double secondsOfBothSides) {
        return plus(new Control(name, approved, List.of(run), secondsOfBothSides, List.of()));
    }

    public Control plusPair(Pair pair) {
        return plus(new Control(name, approved, List.of(), 0, List.of(pair)));
    }

    Control plus(Control later) {
        return new Control(
                name,
                approved,
                Stream.concat(runs.stream(), later.runs.stream()).toList(),
                later.runs.isEmpty() ? runSeconds : later.runSeconds,
                Stream.concat(pairs.stream(), later.pairs.stream()).toList());
    }

    Control scaled(double factor) {
        return new Control(
                name,
                approved,
                runs.stream().map(run -> run.scaled(factor)).toList(),
                runSeconds,
                pairs.stream().map(pair -> pair.scaled(factor)).toList());
    }
}
