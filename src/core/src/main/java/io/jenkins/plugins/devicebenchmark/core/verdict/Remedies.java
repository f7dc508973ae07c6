package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Spelling;

/** The advice of verdicts that names an option, as a flag or as a step's argument by the reader's {@link Spelling}. */
final class Remedies {
    private Remedies() {}

    static String pairBudget() {
        return Spelling.advice("--pair-budget", "pairBudget");
    }

    static String rerunBudget() {
        return Spelling.advice("--rerun-budget", "rerunBudget");
    }

    static String approvedControl() {
        return Spelling.advice("--control approved", "control: 'approved'");
    }

    static String moreRuns() {
        return "Measure more runs: raise " + Spelling.advice("--runs", "the step's runs") + " or " + rerunBudget()
                + ", or import several result files.";
    }

    static String direction() {
        return "Give the direction as 'better' in the file, or with "
                + Spelling.advice("--higher or --lower of 'devbench import'.", "higherIsBetter or lowerIsBetter.");
    }

    static String approvedMethod() {
        return "Approve these results, or measure again "
                + Spelling.advice("with --reference and without --latest-method.", "without latestMethod.");
    }

    static String referenceProfile() {
        return Spelling.advice("--reference-profile", "referenceProfile in benchmarkRule");
    }
}
