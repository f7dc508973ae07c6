package io.jenkins.plugins.devicebenchmark.core.report;

import io.jenkins.plugins.devicebenchmark.core.conformance.RunVerdict;
import io.jenkins.plugins.devicebenchmark.core.conformance.view.Wording;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.core.model.NewSystem;
import io.jenkins.plugins.devicebenchmark.core.model.Outcome;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.core.view.TextSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a build comes to, or a part of one. The log, the pages, JUnit, Markdown, a step's summary, a build's result and
 * the exit status all take it from here.
 *
 * @param moreToCome whether other parts of the build may still bring the shards that a conformance run lacks
 */
public record Report(Assessment assessment, List<RunVerdict> conformance, boolean moreToCome) {
    public Report {
        conformance = List.copyOf(conformance);
    }

    public static Report of(Assessment assessment) {
        return new Report(assessment, List.of(), false);
    }

    public static Report of(List<RunVerdict> conformance) {
        return new Report(Assessment.NONE, conformance, false);
    }

    /** Having no series is a fault, unless it was conformance that was asked for. */
    public boolean speaksOfSeries() {
        return !assessment.series().isEmpty() || conformance.isEmpty();
    }

    /** Each thing that keeps it from being a clean pass. */
    public Set<Concern> concerns() {
        Stream<Concern> ofSeries = speaksOfSeries() || assessment.unfinished().isPresent()
                ? Concern.in(assessment).stream()
                : Stream.empty();
        return Stream.concat(ofSeries, conformance.stream().flatMap(run -> run.concerns(moreToCome).stream()))
                .collect(Collectors.toUnmodifiableSet());
    }

    public Outcome outcome() {
        Outcome outcome = Concern.outcomeOf(concerns());
        return outcome == Outcome.PASSED && assessment.isAllMuted() ? Outcome.UNJUDGED : outcome;
    }

    /** Whether there is a regression, or a conformance failure of which nobody can tell whether it is one. */
    public boolean hasFailures() {
        return outcome() == Outcome.REGRESSED || conformance.stream().anyMatch(run -> run.newFailures() > 0);
    }

    /** Whether the benchmarks or the conformance runs gave nothing at all, which no choice of results makes a success. */
    public boolean measuredNothing() {
        return speaksOfSeries()
                        && assessment.series().stream()
                                .allMatch(judged -> judged.series().value().isEmpty())
                || conformance.stream().anyMatch(run -> !run.finished(moreToCome))
                        && conformance.stream().allMatch(run -> run.tally().measured() == 0);
    }

    /** Such as "Regression: 1 failed, 12 passed." */
    public String headline() {
        List<String> sentences = new ArrayList<>();
        if (speaksOfSeries()) {
            sentences.add(
                    assessment.series().isEmpty()
                            ? "nothing was measured."
                            : TextSummary.counts(assessment::count) + ".");
        }
        conformance.forEach(run -> sentences.add(Wording.headline(run)));
        sentences.addAll(remarks());
        had(Concern.ERROR, "an error").ifPresent(sentences::add);
        had(Concern.LAB_FAULT, "a lab fault").ifPresent(sentences::add);
        return title() + ": " + String.join(" ", sentences);
    }

    /** The counts call these series inconclusive, which does not say whether to look at the code or at the device. */
    private Optional<String> had(Concern concern, String what) {
        long count = assessment.series().stream()
                .filter(judged -> Concern.of(judged).equals(Optional.of(concern)))
                .count();
        return count == 0 ? Optional.empty() : Optional.of(count + " series had " + what + ".");
    }

    private String title() {
        return switch (outcome()) {
            case PASSED -> "Passed";
            case UNJUDGED -> "Measured";
            case INCOMPLETE -> "Incomplete";
            case REGRESSED -> failsOnlyOnNewSystems() ? "Worse on a new OS" : "Regression";
        };
    }

    private boolean failsOnlyOnNewSystems() {
        return !of(conformance).hasFailures()
                && assessment.series().stream()
                        .filter(judged -> judged.verdict() == Verdict.FAIL)
                        .allMatch(judged -> NewSystem.slowing(judged).isPresent());
    }

    /** What is said of the whole, and of no series or run. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>(assessment.unfinished().stream().toList());
        remarks.addAll(assessment.remarks());
        NewSystem.slowing(assessment)
                .forEach((system, slowed) -> remarks.add(slowed.size()
                        + (slowed.size() == 1 ? " series is" : " series are") + " worse on " + system.profile()
                        + ", where " + system.change() + "."));
        int count = assessment.unexercised();
        if (count > 0) {
            remarks.add(count + (count == 1 ? " approved threshold was" : " approved thresholds were")
                    + " not compared with any result.");
        }
        return remarks;
    }

    /** For a terminal or a build's log, with the headline last. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        conformance.forEach(run -> lines.addAll(Wording.lines(run)));
        lines.addAll(TextSummary.lines(assessment));
        lines.add(Words.printable(headline()));
        return lines;
    }
}
