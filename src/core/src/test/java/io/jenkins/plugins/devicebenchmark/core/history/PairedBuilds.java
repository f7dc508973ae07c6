package io.jenkins.plugins.devicebenchmark.core.history;

import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Pair;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Samples;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Surroundings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Series with a control, for tests of trends and pages. */
public final class PairedBuilds {
    public static final String DIGEST = "5".repeat(64);
    public static final Control NAMED = Control.named("work 100", Optional.empty());
    public static final Control APPROVED = Control.named("build 1", Optional.of(DIGEST));

    private static final int PAIRS = 41;
    private static final double YARDSTICK = 7;

    private PairedBuilds() {}

    /** The threshold of a compilation of 10 ms, with the subject of {@link #APPROVED}. */
    public static Series approved(String name) {
        return Series.of(SeriesKey.of("bench", name), Metric.COMPILER, whole(10, 1))
                .withFacts(Map.of(Series.SUBJECT, DIGEST));
    }

    public static Series paired(String name, Control control, double slower) {
        return paired(name, control, slower, 1);
    }

    /**
     * A compilation of 10 ms whose linking has grown. The changes of its 41 pairs are spread evenly, 0.1 apart.
     *
     * @param slower the median change, in percent
     * @param device how many times as long everything takes today
     */
    public static Series paired(String name, Control control, double slower, double device) {
        Control measured = control.plusRun(whole(10, device), 2);
        for (int pair = 0; pair < PAIRS; pair++) {
            double change = slower + (pair * 17 % PAIRS - PAIRS / 2) / 10.0;
            measured = measured.plusPair(new Pair(run(10 + change / 10, device), run(10, device), pair % 2 == 0, 0.5));
        }
        return Series.of(SeriesKey.of("bench", name), Metric.COMPILER, whole(10 + slower / 10, device))
                .withControl(measured);
    }

    private static Run whole(double millis, double device) {
        return run(millis, device)
                .withSurroundings(new Surroundings(OptionalDouble.of(2), false, OptionalDouble.of(YARDSTICK * device)));
    }

    private static Run run(double millis, double device) {
        Map<String, Samples> phases = new LinkedHashMap<>();
        phases.put("compile", Samples.of(4, 4));
        phases.put("link", Samples.of(millis - 4, millis - 4));
        return new Run(Samples.of(millis, millis), phases, Map.of()).scaled(device);
    }
}
