package io.jenkins.plugins.devicebenchmark.core.conformance.view;

import io.jenkins.plugins.devicebenchmark.core.conformance.Basis;
import io.jenkins.plugins.devicebenchmark.core.conformance.CaseResult;
import io.jenkins.plugins.devicebenchmark.core.conformance.Change;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunVerdict;
import io.jenkins.plugins.devicebenchmark.core.deqp.Status;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The cases of a run that one thing is to be said of: that they newly fail, say, or are quarantined.
 *
 * @param id a word for an address
 * @param urgent whether a build's log should name its cases
 */
public record Section(String id, String title, String advice, boolean urgent, List<CaseResult> cases) {
    private static final int FAMILY_DEPTH = 3;
    private static final Set<String> PURPOSES = Set.of("functional", "core", "performance", "accuracy", "stress");

    public Section {
        cases = List.copyOf(cases);
    }

    /** Cases whose names begin alike. */
    public record Family(String name, List<CaseResult> cases) {
        public Family {
            cases = List.copyOf(cases);
        }

        /** Such as "12 Fail, 1 Crash". */
        public String statuses() {
            return cases.stream()
                    .collect(Collectors.groupingBy(CaseResult::status, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .map(entry -> Wording.count(entry.getValue().intValue()) + " "
                            + entry.getKey().code())
                    .collect(Collectors.joining(", "));
        }
    }

    /** Those that have cases, the most pressing first. */
    public static List<Section> of(RunVerdict verdict) {
        Map<Change, List<CaseResult>> changed = new EnumMap<>(Change.class);
        Map<Status, List<CaseResult>> apart = new TreeMap<>(Comparator.reverseOrder());
        for (CaseResult one : verdict.run().cases()) {
            if (!one.status().measured()) {
                apart.computeIfAbsent(one.status(), status -> new ArrayList<>()).add(one);
            } else if (one.change() != Change.NONE) {
                changed.computeIfAbsent(one.change(), change -> new ArrayList<>())
                        .add(one);
            }
        }
        List<Section> sections = new ArrayList<>();
        changed.forEach((change, cases) -> sections.add(new Section(
                Words.of(change),
                Wording.title(verdict, change),
                advice(change, verdict.run().basis()),
                change != Change.EXPECTED_FAILURE && change != Change.KNOWN_FLAKE,
                cases)));
        apart.forEach((status, cases) -> sections.add(new Section(
                Words.of(status),
                Wording.count(cases.size()) + " " + Words.of(status),
                advice(status),
                status != Status.SKIPPED,
                cases)));
        return sections;
    }

    private static String advice(Change change, Basis basis) {
        return switch (change) {
            case NEW_FAILURE ->
                basis.source() == Basis.Source.NONE
                        ? ""
                        : "Fix the driver, or "
                                + (basis.source() == Basis.Source.LIST
                                        ? "add them to the expected failures"
                                        : "make this run the baseline")
                                + " if they are acceptable.";
            case FLAKE -> "Each gave another result when it was run again, and fails no build.";
            case UNEXPECTED_PASS, MILDER_FAILURE ->
                (basis.source() == Basis.Source.LIST ? "Update the list" : "Approve a new baseline")
                        + ", or a relapse will go unnoticed.";
            case NO_LONGER_SUPPORTED ->
                "Each ran in the baseline. Check the driver and the flags. If the change is meant, make this run the baseline.";
            default -> "";
        };
    }

    private static String advice(Status status) {
        return switch (status) {
            case UNREACHED -> "The run ended without a result for them. Run it again.";
            case UNKNOWN -> "The program has no such case. Use the list of its release, or skip them.";
            case VANISHED ->
                "Each has a result in the baseline, and is not in this run. Run them too. If they are meant to be gone, make this run the baseline.";
            case QUARANTINED -> "Each took a device down earlier, and is left out until its quarantine is cleared.";
            default -> "";
        };
    }

    /** The largest first. */
    public List<Family> families() {
        return cases.stream()
                .collect(Collectors.groupingBy(one -> familyOf(one.name()), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(entry -> new Family(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingInt(family -> -family.cases().size()))
                .toList();
    }

    /** The package and two groups, such as {@code KHR-GL33.shaders.loops}, not counting a group like {@code functional}. */
    public static String familyOf(String name) {
        List<String> groups = List.of(name.split("\\.", -1));
        int depth = FAMILY_DEPTH + (groups.size() > 1 && PURPOSES.contains(groups.get(1)) ? 1 : 0);
        return String.join(".", groups.subList(0, Math.max(1, Math.min(depth, groups.size() - 1))));
    }
}
