package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;

/**
 * The samples of one fresh launch.
 *
 * @param phases parts of each sample by name, in the order in which they happen; empty for most kinds
 * @param facts what was true of this launch alone, such as temperatures
 * @param figure what the tool that made the samples reports for them, such as their median; empty for their mean
 */
public record Run(
        Samples samples,
        Map<String, Samples> phases,
        Map<String, String> facts,
        OptionalDouble figure,
        Surroundings surroundings) {

    public Run {
        Objects.requireNonNull(samples);
        phases = Collections.unmodifiableMap(new LinkedHashMap<>(phases));
        facts = Collections.unmodifiableMap(new LinkedHashMap<>(facts));
    }

    /** One that nobody watched. */
    public Run(Samples samples, Map<String, Samples> phases, Map<String, String> facts, OptionalDouble figure) {
        this(samples, phases, facts, figure, Surroundings.UNKNOWN);
    }

    public Run(Samples samples, Map<String, Samples> phases, Map<String, String> facts) {
        this(samples, phases, facts, OptionalDouble.empty());
    }

    public static Run of(double... samples) {
        return new Run(Samples.of(samples), Map.of(), Map.of());
    }

    public Run withFacts(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(facts);
        all.putAll(more);
        return new Run(samples, phases, all, figure, surroundings);
    }

    public Run withFigure(double reported) {
        return new Run(samples, phases, facts, OptionalDouble.of(reported), surroundings);
    }

    public Run withSurroundings(Surroundings seen) {
        return new Run(samples, phases, facts, figure, seen);
    }

    /** Whether other programs took enough of the device to matter. Such a run never becomes a threshold. */
    public boolean disturbed() {
        return surroundings.disturbed();
    }

    public Run scaled(double factor) {
        Map<String, Samples> scaledPhases = new LinkedHashMap<>();
        phases.forEach((name, phase) -> scaledPhases.put(name, phase.scaled(factor)));
        return new Run(
                samples.scaled(factor),
                scaledPhases,
                facts,
                figure.stream().map(value -> value * factor).findAny(),
                surroundings);
    }
}
