package io.jenkins.plugins.devicebenchmark.pages;

import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.view.CandidateView;
import java.util.Arrays;
import java.util.List;

/** The candidates of some builds, beside the thresholds in force, for an administrator to decide on. */
public record Review(List<BuildAction> builds, List<CandidateView> rows) {
    private static final int MOST_BUILDS = 20;

    public Review {
        builds = List.copyOf(builds);
        rows = List.copyOf(rows);
    }

    static Review of(Job<?, ?> job, String numbers, Thresholds inForce) {
        List<String> given = Arrays.stream(numbers.split("[\\s,#]+"))
                .filter(number -> !number.isEmpty())
                .distinct()
                .toList();
        if (given.isEmpty() || given.size() > MOST_BUILDS) {
            throw new InputException("Give the numbers of 1 to " + MOST_BUILDS + " builds, such as 12, 13, 14.");
        }
        List<BuildAction> builds =
                given.stream().map(number -> published(job, number)).toList();
        return new Review(
                builds,
                CandidateView.of(builds.stream().map(BuildAction::candidates).toList(), inForce));
    }

    static BuildAction published(Job<?, ?> job, String number) {
        Run<?, ?> run = number.matches("\\d{1,9}") ? job.getBuildByNumber(Integer.parseInt(number)) : null;
        BuildAction action = run == null ? null : run.getAction(BuildAction.class);
        if (action == null) {
            throw new InputException("Build " + number + " does not exist or published no benchmarks. Choose another.");
        }
        return action;
    }

    public boolean fewRuns() {
        return rows.stream().anyMatch(CandidateView::fewRuns);
    }
}
