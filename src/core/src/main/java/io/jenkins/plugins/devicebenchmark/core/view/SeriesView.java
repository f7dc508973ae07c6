package io.jenkins.plugins.devicebenchmark.core.view;

import io.jenkins.plugins.devicebenchmark.core.chart.Pairing;
import io.jenkins.plugins.devicebenchmark.core.chart.Picture;
import io.jenkins.plugins.devicebenchmark.core.history.ControlPoint;
import io.jenkins.plugins.devicebenchmark.core.history.Drift;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Budget;
import io.jenkins.plugins.devicebenchmark.core.model.Budgets;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Judgement;
import io.jenkins.plugins.devicebenchmark.core.model.PairedChange;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Everything that a page says about one judged series. Jenkins and the standalone report share it. */
public final class SeriesView implements Listed {
    private final JudgedSeries judged;
    private final Series series;

    public SeriesView(JudgedSeries judged) {
        this.judged = judged;
        this.series = judged.series();
    }

    public static List<SeriesView> worstFirst(Assessment assessment) {
        return TextSummary.worstFirst(assessment).stream().map(SeriesView::new).toList();
    }

    @Override
    public SeriesKey key() {
        return series.key();
    }

    /** As it is spelled in files, which also serves as a class of style. */
    public String verdict() {
        return Words.of(judged.verdict());
    }

    @Override
    public String state() {
        return verdict();
    }

    /** Whether approving the build would give it a threshold. */
    public boolean approvable() {
        return !Thresholds.candidates(Results.of(List.of(series))).all().isEmpty();
    }

    /** Whether it was to be held against a control, and not against its threshold. */
    public boolean byControl() {
        return series.control().isPresent() || judged.hasControlProblem();
    }

    public String margin() {
        return judged.judgement()
                .comparison()
                .map(found -> Figures.margin(found.margin(), series.metric().kind()))
                .orElse(Figures.NONE);
    }

    /** The numbers behind the verdict, such as the Sign Test's counts. */
    public Table evidence() {
        return new Evidence(judged).table();
    }

    /** Sentences on the stalls and decays that either side had alone; mostly none. */
    public List<String> tails() {
        return new Evidence(judged).tails();
    }

    /** Sentences on what the control was, on {@link #tails()}, and on the device's drift. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        ControlPoint.of(judged).ifPresent(control -> notes.add(PairWords.control(control, OptionalInt.empty())));
        notes.addAll(tails());
        PairWords.drift(Drift.of(judged), series.metric())
                .ifPresent(drift -> notes.add("The device's drift since approval: " + drift + "."));
        return notes;
    }

    /** How much worse a failed series is, and how surely. */
    public Shortfall shortfall() {
        return new Shortfall(judged);
    }

    public String reason() {
        return judged.judgement().reason();
    }

    /** The reason as people read it, whose first line says what happened and what to do. Any statistics come after that. */
    public String explanation() {
        return shortfall().opening().map(line -> line + "\n").orElse("") + reason();
    }

    public String value() {
        return Figures.quantity(series.value(), series.metric().unit());
    }

    /** What {@link #reference()} is the value of. */
    public String referenceName() {
        return byControl() ? "Control" : "Threshold";
    }

    /** The value of what it was held against: the control at full length, or else the threshold. */
    public String reference() {
        Optional<String> value = byControl()
                ? control()
                        .map(found ->
                                Figures.quantity(found.value(), found.metric().unit()))
                : judged.threshold()
                        .map(found -> Figures.quantity(
                                found.value(), found.reference().metric().unit()));
        return value.orElse(Figures.NONE);
    }

    /** Such as "9.8% slower, 7.1 to 12.0, 40 pairs" against a control, or "+9.8%" from a threshold. */
    public String change() {
        Judgement judgement = judged.judgement();
        return absoluteChange()
                .or(() -> judgement.paired().map(paired -> paired.describe(series.metric())))
                .or(() -> judgement
                        .comparison()
                        .map(found ->
                                Figures.change(found.change(), series.metric().kind())))
                .orElse(Figures.NONE);
    }

    /** The change in the series' own unit, where a percentage would mislead. */
    Optional<String> absoluteChange() {
        return judged.judgement()
                .comparison()
                .flatMap(compared -> against())
                .flatMap(other -> Figures.fromZero(other.value(), series.value(), series.metric()))
                .or(this::exactChange);
    }

    /** Such as "+12 B", where a percentage would show an exact series that has changed as level. */
    private Optional<String> exactChange() {
        return judged.judgement()
                .comparison()
                .filter(found -> Math.abs(found.change()) < Figures.LEAST_CHANGE)
                .map(found -> found.evidence().get(Judgement.Comparison.EXACT_DIFFERENCE))
                .filter(rise -> rise != 0)
                .map(rise -> (rise > 0 ? "+" : "")
                        + Figures.quantity(rise, series.metric().unit()));
    }

    /** How it stood to each of its budgets. */
    public Table budgets() {
        return new Table(
                List.of("Budget", "Measured", "Verdict"),
                judged.judgement().budgets().stream()
                        .map(check -> List.of(
                                check.budget().text(),
                                Figures.quantity(
                                        check.measured(), check.budget().unit()),
                                Words.of(check.verdict())))
                        .toList());
    }

    /** Such as "p99 under 16.7 ms"; empty if it has none. */
    public String budgetText() {
        return Budgets.text(
                judged.judgement().budgets().stream().map(Budget.Check::budget).toList());
    }

    /** The phase of a compilation that accounts for most of a paired change; mostly empty. */
    public String phase() {
        return judged.judgement().paired().flatMap(PairedChange::phase).orElse("");
    }

    public boolean improved() {
        return judged.judgement()
                .comparison()
                .filter(Judgement.Comparison::improved)
                .isPresent();
    }

    /** Whether the reason says more than the verdict does. */
    @Override
    public boolean noteworthy() {
        return improved()
                || series.problem().isPresent()
                || judged.judgement().evidence(Judgement.Comparison.ACCEPTED).isPresent()
                || judged.verdict() == Verdict.MUTED
                || judged.verdict() == Verdict.FAIL
                || judged.verdict() == Verdict.INCONCLUSIVE;
    }

    public String direction() {
        return Words.of(series.metric().better()) + " is better";
    }

    /** The statistics of the samples that count, from the runs at full length, beside the control's and the threshold's. */
    public Table statistics() {
        Map<String, Series> columns = new LinkedHashMap<>(Map.of(ownName(), series));
        control().ifPresent(control -> columns.put("Control", control));
        judged.threshold().ifPresent(threshold -> columns.put("Threshold", threshold.effective()));
        return RunTables.statistics(series.metric(), columns);
    }

    /** Each run at full length, reruns included. */
    public Table runs() {
        return RunTables.runs(series.metric(), series.runs());
    }

    public Table controlRuns() {
        return RunTables.runs(series.metric(), control().map(Series::runs).orElse(List.of()));
    }

    public Table pairs() {
        return new PairsView(judged).table();
    }

    /** The phases of the two sides of the pairs, or else those of the runs beside the threshold's. */
    public Table phases() {
        Table paired = new PairsView(judged).phases();
        return paired.rows().isEmpty() ? RunTables.phases(ownName(), series, referenceName(), against()) : paired;
    }

    /** The device and settings; beside the threshold's where any differs. */
    public Table facts() {
        Map<String, String> approved =
                judged.threshold().map(found -> found.reference().facts()).orElse(series.facts());
        boolean same = approved.equals(series.facts());
        Set<String> names = new LinkedHashSet<>(series.facts().keySet());
        names.addAll(approved.keySet());
        List<List<String>> rows = new ArrayList<>();
        for (String name : names) {
            String own = series.facts().getOrDefault(name, Figures.NONE);
            String other = approved.getOrDefault(name, Figures.NONE);
            rows.add(same ? List.of(name, own) : List.of(name, own, own.equals(other) ? "the same" : other));
        }
        return new Table(same ? List.of("Fact", ownName()) : List.of("Fact", ownName(), "Threshold"), rows);
    }

    /** The pairs, if it has any, and then the second-by-second graph, the phases or the samples. */
    public List<Picture> pictures() {
        PairsView pairs = new PairsView(judged);
        Optional<Picture> samples = pairs.phasePicture()
                .or(() -> series.value().isEmpty()
                        ? Optional.empty()
                        : Optional.of(new Pairing(
                                        ownName(),
                                        RunTables.telling(series),
                                        referenceName(),
                                        against().map(RunTables::telling))
                                .picture()));
        // Without fonts both are the same notice.
        return Stream.concat(pairs.picture().stream(), samples.stream())
                .distinct()
                .toList();
    }

    /** What its scene drew. */
    public DrawingsView drawings() {
        return new DrawingsView(series, judged.approvedDrawings(), ownName(), "Approved");
    }

    private String ownName() {
        return byControl() ? "Candidate" : "Test";
    }

    private Optional<Series> control() {
        return series.control().map(control -> series.withRuns(control.runs()));
    }

    private Optional<Series> against() {
        return byControl() ? control() : judged.threshold().map(Threshold::effective);
    }
}
