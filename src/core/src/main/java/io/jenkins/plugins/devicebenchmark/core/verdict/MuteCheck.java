package io.jenkins.plugins.devicebenchmark.core.verdict;

import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.Mute;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.Optional;

/**
 * Sets the verdict of a muted series aside, after everything else has had its say. A mute distrusts what the numbers
 * show. So it does not cover a series that has none, or that draws another picture.
 */
final class MuteCheck {
    private static final int LONGEST_QUOTE = 200;

    private MuteCheck() {}

    static JudgedSeries amend(JudgedSeries judged, Mute mute) {
        Judgement own = judged.judgement();
        String words = "Muted until " + mute.until() + " by " + signed(mute.who(), mute.why()) + ".";
        boolean measured =
                judged.series().problem().isEmpty() && judged.series().value().isPresent();
        Judgement amended;
        if (measured && !PictureCheck.of(judged).objects()) {
            amended = new Judgement(
                    Verdict.MUTED,
                    words + " It would have " + outcome(own.verdict()) + ".\n" + own.reason(),
                    own.comparison(),
                    own.paired(),
                    own.budgets(),
                    Optional.of(new Judgement.Muted(mute.until(), own.verdict())));
        } else {
            // Without the mute it would fail, and so it has no opening of its own.
            String opening = measured && own.verdict() == Verdict.FAIL
                    ? "It is muted, but it draws another picture. Fix the driver, or approve this build if its picture"
                            + " is right.\n"
                    : "";
            amended = new Judgement(
                    Verdict.INCONCLUSIVE,
                    opening + own.reason() + " " + words + " That does not cover "
                            + (measured ? "another picture." : "a series that was not measured in full."),
                    own.comparison(),
                    own.paired(),
                    own.budgets());
        }
        return new JudgedSeries(judged.series(), judged.threshold(), amended, judged.approvedDrawings());
    }

    /** A person and the start of their reason, which the ledger has in full. */
    static String signed(String who, String why) {
        String quote = why.codePointCount(0, why.length()) > LONGEST_QUOTE
                ? why.substring(0, why.offsetByCodePoints(0, LONGEST_QUOTE)) + "..."
                : why;
        return Words.printable(who + " (\"" + quote + "\")");
    }

    private static String outcome(Verdict verdict) {
        return switch (verdict) {
            case FAIL -> "failed";
            case PASS -> "passed";
            case NO_THRESHOLD -> "had no threshold";
            case INCONCLUSIVE, MUTED -> "been inconclusive";
        };
    }
}
