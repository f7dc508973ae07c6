package io.jenkins.plugins.devicebenchmark.runner.conformance;

import io.jenkins.plugins.devicebenchmark.core.conformance.Baseline;
import io.jenkins.plugins.devicebenchmark.core.conformance.Basis;
import io.jenkins.plugins.devicebenchmark.core.conformance.CaseResult;
import io.jenkins.plugins.devicebenchmark.core.conformance.ConformanceRun;
import io.jenkins.plugins.devicebenchmark.core.conformance.LogBudget;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunKey;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.Quarantine;
import io.jenkins.plugins.devicebenchmark.core.conformance.view.Wording;
import io.jenkins.plugins.devicebenchmark.core.deqp.Status;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.options.ConformanceOptions;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The cases of one profile, which its devices take in batches. What a launch leaves without a result goes back, for any
 * device. When every case has one, the surprises go round again.
 */
final class Worklist {
    /** Bounds the list that is written again after each crash, and the log on the device. */
    static final int LARGEST_BATCH = 5_000;

    /** Beyond this many it is no flake that needs finding. */
    private static final int MOST_RERUNS = 1_000;

    private final Assignment assignment;
    private final RunKey key;
    private final Optional<Baseline> baseline;
    private final Progress progress;
    private final Deque<String> pending = new ArrayDeque<>();
    private final Map<String, CaseResult> results = new HashMap<>();
    private final Map<String, Integer> suspicion = new HashMap<>();
    private final Map<String, String> facts = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final LogBudget budget = new LogBudget();
    private final List<String> toRun;
    private final Optional<SetUp> settledSetUp;
    private Optional<FirstCases> firstCases = Optional.empty();
    private Optional<String> doubt = Optional.empty();
    private Optional<String> stopped = Optional.empty();
    private boolean announced;
    private Optional<Problem> problem = Optional.empty();
    private Optional<String> control = Optional.empty();
    private int devices;
    private int busy;
    private int round;

    /** @param devices how many may come to work on it */
    Worklist(Assignment assignment, Backend backend, String profile, int devices, Progress progress) {
        this.assignment = assignment;
        this.devices = devices;
        this.progress = progress;
        key = assignment.keyOn(profile);
        baseline = assignment.baseline().apply(key);
        Set<String> quarantined = assignment.quarantine().entries().stream()
                .filter(entry -> entry.profile().equals(profile))
                .map(Quarantine.Entry::name)
                .collect(Collectors.toSet());
        for (String name : assignment.names()) {
            if (assignment.skips().matches(name) || assignment.expectations().skips(name)) {
                results.put(name, CaseResult.of(name, Status.SKIPPED));
            } else if (quarantined.contains(name)) {
                results.put(name, CaseResult.of(name, Status.QUARANTINED));
            } else {
                pending.add(name);
            }
        }
        toRun = List.copyOf(pending);
        settledSetUp = baseline.flatMap(approved -> SetUp.of(approved, backend));
        if (toRun.size() >= FirstCases.SHORTEST_LIST
                && CasePackage.of(pending.getFirst()).isOfKhronos()
                && settledSetUp.isEmpty()
                && assignment.expectations().basis().equals(Basis.NONE)) {
            firstCases = Optional.of(new FirstCases(toRun.size()));
        }
    }

    /**
     * Waits while other devices have cases that may come back. Batches shrink towards the end, so that all finish together.
     *
     * @param least how many cases are worth a launch
     * @return empty when there is nothing left; otherwise a batch, which must be given to {@link #settle}
     */
    synchronized List<String> take(int least, int most) throws InterruptedException {
        while (pending.isEmpty() && stopped.isEmpty()) {
            if (busy > 0) {
                wait();
            } else if (!nextRound()) {
                return List.of();
            }
        }
        if (stopped.isPresent()) {
            return List.of();
        }
        busy++;
        if (firstCases.isPresent()) {
            return firstCases.get().takeFrom(pending, most);
        }
        int share = (pending.size() + devices - 1) / devices;
        int size = Math.min(most, devices == 1 ? share : Math.min(share, Math.max(least, share / 2)));
        return Stream.generate(pending::removeFirst).limit(size).toList();
    }

    private boolean nextRound() {
        if (round >= assignment.retries()) {
            return false;
        }
        List<String> surprises = assignment.names().stream()
                .filter(name ->
                        isSurprise(results.get(name)) && results.get(name).status() != Status.DEVICE_HANG)
                .toList();
        round = surprises.isEmpty() ? assignment.retries() : round + 1;
        surprises.stream().limit(MOST_RERUNS).forEach(pending::add);
        if (surprises.size() > MOST_RERUNS) {
            notes.add("Only the first " + Wording.count(MOST_RERUNS)
                    + " cases with unexpected results were run again, so others may be flakes.");
        }
        if (!pending.isEmpty()) {
            progress.say("Running the cases with unexpected results again, to tell flakes from changes: "
                    + Wording.count(pending.size()) + ".");
        }
        return !pending.isEmpty();
    }

    private boolean isSurprise(CaseResult result) {
        return baseline.map(approved ->
                        approved.apply(result, assignment.expectations().basis()))
                .orElse(result)
                .change()
                .isSurprise();
    }

    /** @param result as a launch gave it */
    boolean wouldSurprise(CaseResult result) {
        return isSurprise(assignment.expectations().apply(result));
    }

    /** The cases that are not left out. */
    List<String> toRun() {
        return toRun;
    }

    /** The baseline's, if it ran with the user's flags of today. */
    Optional<SetUp> settledSetUp() {
        return settledSetUp;
    }

    /** A flag that makes up for what a driver lacks would hide the loss from a run that is judged by an earlier one. */
    boolean mayAdd(String flag) {
        return baseline.map(approved -> SetUp.had(approved, flag))
                .orElseGet(() -> assignment.expectations().basis().equals(Basis.NONE));
    }

    synchronized void adopt(SetUp chosen) {
        describe(new TreeMap<>(chosen.facts()), chosen.notes());
        if (!announced && !chosen.words().isEmpty()) {
            progress.say("Chose " + chosen.words() + (settledSetUp.isPresent() ? ", as for the baseline" : "")
                    + ". Your own flags and variables come first.");
        }
        announced = true;
    }

    /** Has a few cases decide whether the list is worth running, unless one has passed already. */
    synchronized void doubt(String why) {
        if (control.isEmpty() && round == 0 && doubt.isEmpty() && stopped.isEmpty()) {
            doubt = Optional.of(why);
            firstCases = Optional.of(new FirstCases((int)
                    toRun.stream().filter(name -> !results.containsKey(name)).count()));
        }
    }

    /** Where something says what to expect, the failures stand: a driver that fails everything has regressed. */
    private synchronized void review(FirstCases first) {
        stopped = first.complaint()
                .map(complaint -> complaint + " "
                        + doubt.orElseGet(() -> first.advice() + " If they are the driver's own, "
                                + (baseline.isPresent() ? "revoke the baseline, and " : "")
                                + "give an empty list as " + ConformanceOptions.EXPECTED_FAILURES
                                + " to run the rest."));
        stopped.ifPresent(why -> leave(Problem.error(why)));
        if (refusal().isPresent()) {
            results.values().removeIf(one -> one.status().measured());
        }
        firstCases = Optional.of(first).filter(any -> !first.areOver());
    }

    /** Why the first cases stopped a run that has nothing to be judged by, and so gives no rate. */
    synchronized Optional<String> refusal() {
        return stopped.filter(
                any -> baseline.isEmpty() && assignment.expectations().basis().equals(Basis.NONE));
    }

    /** Takes a batch's results, and the rest of it back. What another device brings after a refusal does not count. */
    synchronized void settle(List<String> batch, Map<String, CaseResult> brought) {
        Map<String, CaseResult> found = refusal().isPresent() ? Map.of() : brought;
        for (int at = batch.size() - 1; at >= 0; at--) {
            String name = batch.get(at);
            CaseResult result = found.get(name);
            if (result == null || result.status() == Status.UNREACHED) {
                pending.addFirst(name);
            }
            if (result != null && (round == 0 || result.status().measured())) {
                CaseResult whole = assignment
                        .expectations()
                        .apply(round == 0 ? result : results.get(name).rerun(result));
                boolean newText = !whole.log().isEmpty() && whole.log().equals(result.log());
                results.put(name, newText ? budget.admit(whole, whole.flaky() || isSurprise(whole)) : whole);
                if (result.status() != Status.UNREACHED) {
                    firstCases.ifPresent(first -> first.hear(whole, isSurprise(whole)));
                }
                if (result.status() == Status.PASS
                        && round == 0
                        && (control.isEmpty() || control.get().contains("performance"))) {
                    control = Optional.of(name);
                }
            }
        }
        firstCases.ifPresent(this::review);
        busy--;
        notifyAll();
    }

    /** Adds to what speaks against a case, and returns the sum. */
    synchronized int suspect(String name, int weight) {
        return suspicion.merge(name, weight, Integer::sum);
    }

    /** A case that has passed, and so shows whether a device still works. */
    synchronized Optional<String> control() {
        return control;
    }

    /** The case that is farthest from those being run, if there is any. */
    synchronized Optional<String> last() {
        return Optional.ofNullable(pending.peekLast());
    }

    synchronized boolean hasResults() {
        return control.isPresent()
                || results.values().stream().anyMatch(result -> result.status().measured());
    }

    synchronized boolean isRerunning() {
        return round > 0;
    }

    synchronized void describe(Map<String, String> more, List<String> remarks) {
        more.forEach(facts::putIfAbsent);
        notes.addAll(remarks);
    }

    /** A device gives up. It is the run's problem only if cases are left in the end. */
    synchronized void leave(Problem why) {
        problem = Optional.of(why);
        devices = Math.max(1, devices - 1);
    }

    RunKey key() {
        return key;
    }

    Optional<Baseline> baseline() {
        return baseline;
    }

    /** The run so far, with what the lists expect, and without the baseline. */
    synchronized ConformanceRun snapshot() {
        List<CaseResult> cases = assignment.names().stream()
                .map(name -> results.containsKey(name) ? results.get(name) : CaseResult.of(name, Status.UNREACHED))
                .toList();
        boolean unreached = cases.stream().anyMatch(one -> one.status() == Status.UNREACHED);
        List<String> remarks = new ArrayList<>(notes);
        if (!unreached) {
            problem.ifPresent(why ->
                    remarks.add((stopped.isPresent() ? "" : "A device gave up, and every case still has a result. ")
                            + why.message()));
        }
        Optional<Problem> why = problem.or(() -> Optional.of(Problem.missing("The run was stopped before its end.")));
        return new ConformanceRun(
                key,
                assignment.coverage(),
                assignment.expectations().basis(),
                facts,
                remarks,
                why.filter(any -> unreached),
                cases);
    }
}
