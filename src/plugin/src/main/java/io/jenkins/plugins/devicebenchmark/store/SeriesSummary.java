package io.jenkins.plugins.devicebenchmark.store;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Direction;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;
import io.jenkins.plugins.devicebenchmark.core.view.TextSummary;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jenkinsci.plugins.scriptsecurity.sandbox.whitelists.Whitelisted;

/** One series with its verdict, as a Pipeline reads it. */
public final class SeriesSummary implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String id;
    private final String name;
    private final TreeMap<String, String> parameters;
    private final String profile;
    private final String verdict;
    private final String reason;
    private final Double value;
    private final String unit;
    private final Double threshold;
    private final Double change;
    private final boolean improved;

    private SeriesSummary(JudgedSeries judged) {
        SeriesView view = new SeriesView(judged);
        id = view.key().id();
        name = view.key().label();
        parameters = new TreeMap<>(view.key().parameters());
        profile = view.key().profile();
        verdict = view.verdict();
        reason = view.explanation();
        value = judged.series().value().stream().boxed().findAny().orElse(null);
        unit = judged.series().metric().unit();
        threshold = judged.threshold().map(Threshold::value).orElse(null);
        change = changeOf(judged);
        improved = judged.judgement()
                .comparison()
                .filter(Judgement.Comparison::improved)
                .isPresent();
    }

    /** The worst first. */
    static List<SeriesSummary> of(Assessment assessment) {
        return TextSummary.worstFirst(assessment).stream()
                .map(SeriesSummary::new)
                .toList();
    }

    @CheckForNull
    private static Double changeOf(JudgedSeries judged) {
        double sign = judged.series().metric().better() == Direction.LOWER ? 1 : -1;
        return judged.judgement()
                .paired()
                .map(PairedChange::change)
                .or(() -> judged.judgement().comparison().map(found -> sign * found.change()))
                .orElse(null);
    }

    /** As in the addresses of its pages. */
    @Whitelisted
    public String getId() {
        return id;
    }

    /** With its parameters. */
    @Whitelisted
    public String getName() {
        return name;
    }

    @Whitelisted
    public Map<String, String> getParameters() {
        return new TreeMap<>(parameters);
    }

    @Whitelisted
    public String getProfile() {
        return profile;
    }

    /** One of {@code pass}, {@code fail}, {@code inconclusive} and {@code no-threshold}. */
    @Whitelisted
    public String getVerdict() {
        return verdict;
    }

    @Whitelisted
    public String getReason() {
        return reason;
    }

    /** Null if it was not measured. */
    @CheckForNull
    @Whitelisted
    public Double getValue() {
        return value;
    }

    @Whitelisted
    public String getUnit() {
        return unit;
    }

    @CheckForNull
    @Whitelisted
    public Double getThreshold() {
        return threshold;
    }

    /** Against its control, or else its threshold: in percent, or in points for System Load. Above zero it is worse. */
    @CheckForNull
    @Whitelisted
    public Double getChange() {
        return change;
    }

    /** Whether it is so much better that a new threshold is due. */
    @Whitelisted
    public boolean isImproved() {
        return improved;
    }

    @Override
    public String toString() {
        return name + " on " + profile + ": " + verdict;
    }
}
