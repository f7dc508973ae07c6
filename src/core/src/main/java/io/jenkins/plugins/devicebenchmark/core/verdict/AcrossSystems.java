package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.NewSystem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import java.util.Optional;

/**
 * Pairs on another OS than the threshold's. That slows both sides alike, so the series is held against its stored runs
 * too. A loss there is not the candidate's doing: it keeps the series from passing, and does not fail it.
 */
record AcrossSystems(Pairs pairs, StoredRuns stored, NewSystem system) implements Criterion {
    @Override
    public Need need(Series series) {
        Need own = pairs.need(series);
        boolean confirming =
                stored.need(series).run() && pairs.judge(series).verdict() != Verdict.FAIL && isWorse(series);
        return Need.of(own.pair(), own.run() || confirming);
    }

    @Override
    public Judgement judge(Series series) {
        Judgement paired = pairs.judge(series);
        if (paired.verdict() == Verdict.FAIL || !isWorse(series)) {
            return paired;
        }
        return new Judgement(
                Verdict.INCONCLUSIVE,
                opening(system) + " Check the new OS, and approve the new level if it is expected.\n"
                        + stored.judge(series).details() + " On the same OS: " + paired.details(),
                paired.comparison(),
                paired.paired());
    }

    /** How the reason of a series starts that is worse on a new OS. */
    static String opening(NewSystem system) {
        return "Worse on a new OS: " + system.change() + ".";
    }

    private boolean isWorse(Series series) {
        Judgement judgement = stored.judge(series);
        double sign = series.metric().better() == Direction.LOWER ? 1 : -1;
        return Optional.of(judgement)
                .filter(any -> judgement.verdict() != Verdict.PASS)
                .flatMap(Judgement::comparison)
                .filter(seen -> judgement.verdict() == Verdict.FAIL || sign * seen.change() > seen.margin())
                .isPresent();
    }
}
