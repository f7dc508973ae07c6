package io.jenkins.plugins.devicebenchmark.store;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.devicebenchmark.core.history.ControlPoint;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;
import io.jenkins.plugins.devicebenchmark.core.view.TextSummary;
import java.io.Serializable;
import java.util.List;
import org.jenkinsci.plugins.scriptsecurity.sandbox.whitelists.Whitelisted;

/** The change of one series against its control, as a Pipeline reads it. */
public final class ChangeSummary implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final String profile;
    private final String verdict;
    private final String control;
    private final boolean approved;
    private final int pairs;
    private final double change;
    private final Double low;
    private final Double high;
    private final String phase;
    private final String text;

    private ChangeSummary(SeriesView view, ControlPoint against, PairedChange paired) {
        name = view.key().label();
        profile = view.key().profile();
        verdict = view.verdict();
        control = against.name();
        approved = against.approved();
        pairs = paired.pairs();
        change = paired.change();
        low = paired.interval().map(PairedChange.Interval::low).orElse(null);
        high = paired.interval().map(PairedChange.Interval::high).orElse(null);
        phase = paired.phase().orElse(null);
        text = view.change();
    }

    /** Each series whose pairs were judged, the worst first. */
    static List<ChangeSummary> of(Assessment assessment) {
        return TextSummary.worstFirst(assessment).stream()
                .flatMap(judged -> ControlPoint.of(judged)
                        .flatMap(control -> control.change()
                                .map(paired -> new ChangeSummary(new SeriesView(judged), control, paired)))
                        .stream())
                .toList();
    }

    @Whitelisted
    public String getName() {
        return name;
    }

    @Whitelisted
    public String getProfile() {
        return profile;
    }

    @Whitelisted
    public String getVerdict() {
        return verdict;
    }

    /** What the control was. */
    @Whitelisted
    public String getControl() {
        return control;
    }

    /** False if arguments named the control, so that the verdict rests on no approval. */
    @Whitelisted
    public boolean isApproved() {
        return approved;
    }

    @Whitelisted
    public int getPairs() {
        return pairs;
    }

    /** In percent, or in points for System Load. Above zero the candidate is worse. */
    @Whitelisted
    public double getChange() {
        return change;
    }

    @CheckForNull
    @Whitelisted
    public Double getLow() {
        return low;
    }

    @CheckForNull
    @Whitelisted
    public Double getHigh() {
        return high;
    }

    /** The phase of a compilation that moved most, if any did. */
    @CheckForNull
    @Whitelisted
    public String getPhase() {
        return phase;
    }

    /** Such as "9.8% slower, 7.1 to 12.0, 40 pairs". */
    @Whitelisted
    public String getText() {
        return text;
    }

    @Override
    public String toString() {
        return name + ": " + text;
    }
}
