package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.Optional;

/** The time of a tool that decides for itself how long to run. Faster code may make it run longer. */
record SelfPaced(String tool) implements Criterion {
    /** What was approved decides, so that no command escapes its threshold by what it prints. */
    static Optional<Criterion> of(Series series, Optional<Threshold> threshold) {
        return threshold
                .map(Threshold::reference)
                .or(() -> series.control().map(paired -> series))
                .map(deciding -> deciding.facts().get(Series.PACED_BY))
                .map(SelfPaced::new);
    }

    @Override
    public Need need(Series series) {
        return Need.NOTHING;
    }

    @Override
    public Judgement judge(Series series) {
        if (!series.facts().containsKey(Series.PACED_BY)) {
            return Judgement.of(
                    Verdict.INCONCLUSIVE,
                    "It was approved with results from " + tool
                            + ", which decides for itself how long to run, and no such"
                            + " results were read now. Read them again, or approve this build.");
        }
        return Judgement.of(
                Verdict.PASS,
                "The command ended without an error. Its time is not compared, because "
                        + tool
                        + " decides for itself how long to run. The series that it reports are judged instead.");
    }
}
