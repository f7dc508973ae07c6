package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The numbers that were stored with a verdict, in words. */
final class Evidence {
    private static final String CANDIDATE_STALLS = "candidateStalls";
    private static final String CONTROL_STALLS = "controlStalls";
    private static final String CANDIDATE_DECAYS = "candidateDecays";
    private static final String CONTROL_DECAYS = "controlDecays";
    private static final Map<String, String> OF_PAIRS = Map.of(
            "worse",
            "Pairs worse by more than the margin",
            "withinBound",
            "Pairs that speak for a pass",
            CANDIDATE_STALLS,
            "Pairs in which the candidate alone stalled",
            CONTROL_STALLS,
            "Pairs in which the control alone stalled");
    private static final Map<String, String> OF_RUNS = Map.of(
            "worseRuns",
            "Runs that are worse than the threshold",
            CANDIDATE_DECAYS,
            "Full runs in which the candidate alone fell behind",
            CONTROL_DECAYS,
            "Full runs in which the control alone fell behind");

    /** Those that are in the series' unit. */
    private static final Map<String, String> QUANTITIES = Map.of(
            Judgement.Comparison.LIMIT,
            "The worst value within the margin",
            Judgement.Comparison.EXACT_DIFFERENCE,
            "Exact difference",
            "tail",
            "The worst hundredth of its samples",
            "thresholdTail",
            "The worst hundredth of the threshold's samples");

    /** The Sign Test counts samples, or the seconds of a rate, in the run that the reason quotes. */
    private static final Map<String, String> COUNTS = Map.of(
            "worse", "Figures that the Sign Test counts as worse",
            "better", "Figures that it does not",
            "ties", "Figures that are tied",
            "pValue", "Chance of so many worse figures if nothing had changed (p-value)",
            "figures", "Figures in the run, too few for the Sign Test",
            "earlierBuilds", "Earlier builds that the verdict rests on",
            "requiredReruns", "Reruns that confirm a failure");

    /** Those that are in the unit of its changes. */
    private static final Map<String, String> CHANGES = Map.of(
            Judgement.Comparison.ACCEPTED, "The slowdown that was accepted",
            Judgement.Comparison.INHERITED, "The slowdown that its target has too");

    private final Metric metric;
    private final Optional<PairedChange> paired;
    private final Map<String, Double> figures;
    private final int runs;

    Evidence(JudgedSeries judged) {
        Judgement judgement = judged.judgement();
        metric = judged.series().metric();
        paired = judgement.paired();
        figures = judgement.comparison().map(Judgement.Comparison::evidence).orElse(Map.of());
        runs = judgement.comparison().map(Judgement.Comparison::runsUsed).orElse(0);
    }

    Table table() {
        return new Table(
                List.of("Figure", "Value"),
                figures.entrySet().stream()
                        .map(figure -> row(figure.getKey(), figure.getValue()))
                        .toList());
    }

    /** A sentence for the stalls in the pairs and one for the runs at full length, unless neither side had any. */
    List<String> tails() {
        return paired.stream()
                .flatMap(change -> Stream.of(
                        sides("Stalls", CANDIDATE_STALLS, CONTROL_STALLS, change.pairs(), "pair"),
                        sides("Fell behind in a full-length run", CANDIDATE_DECAYS, CONTROL_DECAYS, runs, "run")))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> sides(String what, String candidate, String control, int among, String thing) {
        double ours = figures.getOrDefault(candidate, 0.0);
        double theirs = figures.getOrDefault(control, 0.0);
        return ours + theirs > 0
                ? Optional.of(what + ": the candidate alone in " + small(ours) + " of " + among + " " + thing
                        + (among == 1 ? "" : "s") + ", the control alone in " + small(theirs) + ".")
                : Optional.empty();
    }

    private List<String> row(String name, double figure) {
        String value = small(figure);
        if ("phase".equals(name)) {
            return List.of("Decided by", figure == 1 ? "Phase 1, the values alone" : "Phase 2, the Sign Test");
        }
        if (QUANTITIES.containsKey(name)) {
            return List.of(QUANTITIES.get(name), Figures.quantity(figure, metric.unit()));
        }
        if (CHANGES.containsKey(name)) {
            return List.of(CHANGES.get(name), metric.changeUnit().spell(figure));
        }
        if (paired.isPresent() && OF_PAIRS.containsKey(name)) {
            return List.of(OF_PAIRS.get(name), value + " of " + paired.get().pairs());
        }
        return OF_RUNS.containsKey(name)
                ? List.of(OF_RUNS.get(name), value + " of " + runs)
                : List.of(COUNTS.getOrDefault(name, inWords(name)), value);
    }

    /** Such as "Required reruns" for {@code requiredReruns}. */
    private static String inWords(String name) {
        String words = name.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
        return words.isEmpty() ? words : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    /** A p-value may have a hundred leading zeros. */
    static String small(double value) {
        return value > 0 && value < 1e-4 ? String.format(Locale.ROOT, "%.1e", value) : Figures.number(value);
    }
}
