package io.jenkins.plugins.devicebenchmark.core.bisect;

import com.google.common.primitives.Doubles;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.stats.Numbers;
import io.jenkins.plugins.devicebenchmark.core.stats.SequentialSignTest;
import io.jenkins.plugins.devicebenchmark.core.verdict.Losses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The pairs of one series between two commits.
 *
 * @param series its name with its parameters
 *  @param losses by how much the newer commit is worse in each pair, in the unit of a {@link PairedChange}
 */
public record Track(String series, Metric metric, Role role, boolean exact, List<Double> losses) {
    private static final String CPU = ".cpu";

    /** How many times its processor time a command that computes may take at best, on a busy device. */
    private static final double MOST_WAITING = 5;

    /** What a series is to its benchmark. */
    public enum Role {
        MAIN,
        /** Of a command that mostly computes. Other programs disturb it far less than they do the command's time. */
        PROCESSOR_TIME,
        /** It only accompanies what is measured, as a command's memory does. */
        MINOR
    }

    public Track {
        losses = List.copyOf(losses);
    }

    /**
     * Of series whose control is the older commit. The processor time of a command that mostly waits is left out, unless
     * it is alone, since a large share of next to nothing is no regression.
     */
    public static List<Track> of(List<Series> paired, Function<SeriesKey, String> names) {
        List<Track> tracks = new ArrayList<>();
        for (Series one : paired) {
            String name = names.apply(one.key());
            if (!one.key().name().startsWith("command.") || !one.facts().containsKey(Series.MARGIN_BASE)) {
                tracks.add(of(name, one, Role.MAIN));
            } else if (!one.key().name().endsWith(CPU)) {
                tracks.add(of(name, one, Role.MINOR));
            } else if (paired.stream()
                    .filter(time -> one.key().name().equals(time.key().name() + CPU))
                    .allMatch(time -> least(time) <= MOST_WAITING * least(one))) {
                tracks.add(of(name, one.withFacts(Map.of(Series.MARGIN_BASE, "0")), Role.PROCESSOR_TIME));
            }
        }
        return tracks;
    }

    private static double least(Series paired) {
        return DoubleStream.concat(
                        paired.samples(),
                        paired.control().orElseThrow().pairs().stream()
                                .flatMapToDouble(pair -> pair.candidate().samples().stream()))
                .min()
                .orElse(0);
    }

    private static Track of(String name, Series paired, Role role) {
        return new Track(name, paired.metric(), role, paired.saysExact(), Doubles.asList(new Losses(paired).toArray()));
    }

    /** Whether this is the processor time of that command. */
    boolean belongsTo(Track time) {
        return role == Role.PROCESSOR_TIME && series.equals(time.series + CPU);
    }

    Track plus(Track later) {
        return new Track(
                series,
                metric,
                role,
                exact,
                Stream.concat(losses.stream(), later.losses.stream()).toList());
    }

    int pairs() {
        return losses.size();
    }

    /** A loss up to this is no regression. */
    double margin() {
        return exact ? 0 : Losses.MARGIN;
    }

    double median() {
        return losses.isEmpty() ? 0 : Numbers.median(Doubles.toArray(losses));
    }

    int above(double limit) {
        return (int) losses.stream().filter(loss -> Numbers.below(limit, loss)).count();
    }

    /** How many more pairs lie above a limit than do not. */
    int lead(double limit) {
        return 2 * above(limit) - pairs();
    }

    /** How many pairs lie within this distance of their median. */
    int within(double distance) {
        double median = median();
        return (int) losses.stream()
                .filter(loss -> Math.abs(loss - median) < distance)
                .count();
    }

    double evidenceAbove(double limit) {
        return SequentialSignTest.evidence(above(limit), pairs() - above(limit));
    }

    double evidenceBelow(double limit) {
        return SequentialSignTest.evidence(pairs() - above(limit), above(limit));
    }

    PairedChange change() {
        return new PairedChange(pairs(), median(), Losses.interval(Doubles.toArray(losses)), Optional.empty());
    }

    String describe() {
        return change().inSentence(metric);
    }
}
