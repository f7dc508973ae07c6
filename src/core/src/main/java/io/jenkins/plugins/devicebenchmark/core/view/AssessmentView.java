package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.history.ControlPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.SuiteChange;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What is said of a build's series together. The log, the report, the pages and the exports share it. */
public final class AssessmentView {
    private static final int MOST_NOTES_OF_A_KIND = 8;

    private final Assessment assessment;

    public AssessmentView(Assessment assessment) {
        this.assessment = assessment;
    }

    public Listing<SeriesView> listing() {
        return new Listing<>(SeriesView.worstFirst(assessment));
    }

    /** How many series were to be held against a control. */
    public int paired() {
        return count(judged -> new SeriesView(judged).byControl());
    }

    /** How many have a control that arguments named. */
    public int withoutApproval() {
        return count(judged -> judged.series()
                .control()
                .filter(control -> control.approved().isEmpty())
                .isPresent());
    }

    public int controlProblems() {
        return count(JudgedSeries::hasControlProblem);
    }

    /** The heading over {@link SeriesView#reference()}. */
    public String referenceHeading() {
        return PairWords.referenceHeading(paired(), assessment.series().size());
    }

    /** @param owner whose thresholds were in force, such as "this job" */
    public String basis(String owner) {
        int paired = paired();
        if (paired == 0) {
            boolean nothing = !assessment.series().isEmpty()
                    && count(judged -> judged.threshold().isPresent()
                                    || !judged.judgement().budgets().isEmpty()
                                    || judged.series().problem().equals(Optional.of(Problem.GONE)))
                            == 0;
            return (nothing ? "No thresholds yet for these series in " : "Judged by the thresholds of ") + owner + ".";
        }
        if (controlProblems() == assessment.series().size()) {
            return "Nothing could be held against the control.";
        }
        if (paired < assessment.series().size()) {
            return "Judged by the thresholds of " + owner + ", and " + paired + " series by pairs with a control.";
        }
        boolean approved = assessment.series().stream()
                .allMatch(judged ->
                        judged.series().control().flatMap(Control::approved).isPresent());
        return "Judged by pairs with " + (approved ? "the approved control of " + owner : "a control") + ".";
    }

    /** Sentences on what the controls were, on their problems, on each paired suite, and on a corpus of shaders. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(some(controls(), "controls"));
        if (controlProblems() > 0) {
            notes.add("The control had a problem in " + controlProblems()
                    + " series. That is neither a regression nor a pass."
                    + " Fix the control. If it is the approved one, approving this build replaces it.");
        }
        boolean profiles = severalProfiles();
        notes.addAll(some(
                SuiteChange.in(assessment).stream()
                        .map(suite -> describe(suite, profiles))
                        .toList(),
                "suites"));
        notes.addAll(CorpusView.notes(assessment, profiles));
        notes.addAll(provisos());
        return notes;
    }

    /** Sentences on the series that are muted, or that pass only because a slowdown was accepted. */
    public List<String> provisos() {
        int muted = assessment.count(Verdict.MUTED);
        int failing = count(judged ->
                judged.verdict() == Verdict.MUTED && judged.judgement().unmuted() == Verdict.FAIL);
        List<String> sentences = new ArrayList<>();
        if (muted > 0) {
            sentences.add("Muted: " + muted + " series, of which " + (failing == 0 ? "none" : failing)
                    + " would have failed.");
        }
        if (accepted() > 0) {
            sentences.add("Passed only because a slowdown was accepted: " + accepted() + " series.");
        }
        return sentences;
    }

    /** How many series pass only because a slowdown was accepted. */
    public int accepted() {
        return count(judged -> judged.verdict() == Verdict.PASS
                && judged.judgement().evidence(Judgement.Comparison.ACCEPTED).isPresent());
    }

    public List<String> profiles() {
        return assessment.series().stream()
                .map(one -> one.series().key().profile())
                .distinct()
                .sorted()
                .toList();
    }

    public boolean severalProfiles() {
        return profiles().size() > 1;
    }

    /** Such as "Geometric mean of compiler: 4.2% slower, over 12 series." */
    public static String describe(SuiteChange suite, boolean withProfile) {
        return "Geometric mean of " + suite.name() + (withProfile ? " on " + suite.profile() : "") + ": "
                + suite.describe() + ".";
    }

    /** Those that nobody approved come first, so that they are never cut off. */
    private List<String> controls() {
        return assessment.series().stream()
                .flatMap(judged -> ControlPoint.of(judged).stream())
                .sorted(Comparator.comparing(ControlPoint::approved))
                .collect(Collectors.groupingBy(
                        control -> List.of(control.name(), control.approved()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(same -> PairWords.control(
                        same.get(0),
                        assessment.series().size() > 1 ? OptionalInt.of(same.size()) : OptionalInt.empty()))
                .toList();
    }

    private static List<String> some(List<String> sentences, String what) {
        if (sentences.size() <= MOST_NOTES_OF_A_KIND) {
            return sentences;
        }
        List<String> first = new ArrayList<>(sentences.subList(0, MOST_NOTES_OF_A_KIND - 1));
        first.add("And " + (sentences.size() - first.size()) + " more " + what + ".");
        return first;
    }

    private int count(Predicate<JudgedSeries> wanted) {
        return (int) assessment.series().stream().filter(wanted).count();
    }
}
