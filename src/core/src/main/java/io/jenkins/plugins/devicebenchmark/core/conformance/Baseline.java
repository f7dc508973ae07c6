package io.jenkins.plugins.devicebenchmark.core.conformance;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** An approved run, as what later runs are expected to do. */
public final class Baseline {
    private final Basis basis;
    private final Map<String, Expected> expected = new HashMap<>();

    /** @param label for people, such as "build 12" */
    public Baseline(String label, ConformanceRun approved) {
        basis = new Basis(Basis.Source.BASELINE, label);
        approved.cases().forEach(one -> expected.put(one.name(), after(one)));
    }

    private static Expected after(CaseResult approved) {

        if (approved.flaky() || approved.change() == Change.KNOWN_FLAKE) {
            return Expected.FLAKED;
        }
        Expected first = Expected.after(approved.status());
        boolean steady = approved.reruns().stream().allMatch(other -> Expected.after(other) == first);
        return first.isFailure() && !steady ? Expected.ANY_FAILURE : first;
    }

    /** The run of the same part of the list, or else that of the whole list. */
    public static <T> Optional<T> find(RunKey key, Function<RunKey, Optional<T>> approved) {
        return approved.apply(key).or(() -> key.part().isEmpty() ? Optional.empty() : approved.apply(key.whole()));
    }

    public Basis basis() {
        return basis;
    }

    public CaseResult apply(CaseResult result) {
        return result.expected() == Expected.FLAKE
                ? result
                : result.expecting(expected.getOrDefault(result.name(), Expected.NOTHING));
    }
}
