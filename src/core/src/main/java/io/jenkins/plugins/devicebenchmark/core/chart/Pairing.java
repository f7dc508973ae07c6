package io.jenkins.plugins.devicebenchmark.core.chart;

import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import java.util.Optional;

/** A measured series and what it is held against, each with its name in the legend. */
public record Pairing(String subjectName, Series subject, String referenceName, Optional<Series> reference) {
    public Pairing {
        Metric metric = subject.metric();
        reference = reference.filter(
                other -> other.metric().equals(metric) && other.value().isPresent());
    }

    /** The chart that suits the kind of series. */
    public Picture picture() {
        return Canvas.ifPossible(() -> {
            if (subject.metric().kind() == Kind.UNIT_RATE) {
                return RateChart.draw(this);
            }
            return subject.phaseMeans().isEmpty() ? SampleChart.draw(this) : PhaseChart.draw(this);
        });
    }
}
