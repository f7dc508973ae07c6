package io.jenkins.plugins.devicebenchmark.core.model;

import java.util.Optional;

/** A series, the threshold that it was held against, and the decision. */
public record JudgedSeries(Series series, Optional<Threshold> threshold, Judgement judgement) {
    public Verdict verdict() {
        return judgement.verdict();
    }
}
