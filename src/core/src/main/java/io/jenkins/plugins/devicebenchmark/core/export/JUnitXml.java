package io.jenkins.plugins.devicebenchmark.core.export;

import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.core.model.JudgedSeries;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.SuiteChange;
import io.jenkins.plugins.devicebenchmark.core.model.Verdict;
import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.core.report.Report;
import io.jenkins.plugins.devicebenchmark.core.view.AssessmentView;
import io.jenkins.plugins.devicebenchmark.core.view.Figures;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Verdicts as a JUnit report: a suite for each profile and a case for each series. A regression is a failure, what was
 * not measured or decided is an error, and a series that is muted or has no threshold is skipped. Each conformance run is a further suite.
 */
public final class JUnitXml {
    public static final String FILE_NAME = "junit.xml";

    private static final String SUITE = "device-benchmark";

    private JUnitXml() {}

    public static String write(Report report) {
        Assessment assessment = report.assessment();
        Map<String, List<JUnitSuite.Test>> byProfile = assessment.series().stream()
                .collect(Collectors.groupingBy(
                        one -> one.series().key().profile(),
                        TreeMap::new,
                        Collectors.mapping(JUnitXml::test, Collectors.toList())));
        List<JUnitSuite> suites = new ArrayList<>();
        Map<String, String> means = SuiteChange.in(assessment).stream()
                .collect(Collectors.groupingBy(
                        SuiteChange::profile,
                        Collectors.mapping(suite -> AssessmentView.describe(suite, false), Collectors.joining("\n"))));
        byProfile.forEach(
                (profile, tests) -> suites.add(new JUnitSuite(profile, tests, means.getOrDefault(profile, ""))));
        report.conformance().forEach(verdict -> suites.add(ConformanceSuite.of(verdict, report.moreToCome())));
        // Without a case of its own, an empty or unfinished report would count as a pass.
        assessment
                .unfinished()
                .or(() -> Optional.of("Nothing was measured.").filter(any -> suites.isEmpty()))
                .ifPresent(why -> suites.add(new JUnitSuite(
                        SeriesKey.DEFAULT_PROFILE,
                        List.of(new JUnitSuite.Test(
                                SUITE + "." + SeriesKey.DEFAULT_PROFILE,
                                "benchmarks",
                                JUnitSuite.Ending.ERROR,
                                Words.of(Concern.MISSING),
                                why,
                                "")))));
        new AssessmentView(assessment)
                .provisos()
                .forEach(sentence -> suites.set(0, suites.get(0).saying(sentence)));
        // The format has no place for a remark on the whole report.
        report.remarks().forEach(sentence -> suites.set(0, suites.get(0).saying(sentence)));
        return JUnitSuite.write(SUITE, suites);
    }

    private static JUnitSuite.Test test(JudgedSeries judged) {
        Series series = judged.series();
        SeriesView view = new SeriesView(judged);
        return new JUnitSuite.Test(
                SUITE + "." + series.key().profile().replace('.', '_'),
                series.key().label(),
                switch (judged.verdict()) {
                    case PASS -> JUnitSuite.Ending.PASS;
                    case FAIL -> JUnitSuite.Ending.FAILURE;
                    case NO_THRESHOLD, MUTED -> JUnitSuite.Ending.SKIPPED;
                    case INCONCLUSIVE -> JUnitSuite.Ending.ERROR;
                },
                judged.hasControlProblem() && judged.verdict() != Verdict.FAIL
                        ? Words.of(Problem.Cause.CONTROL)
                        : Concern.of(judged).map(Words::of).orElse(""),
                view.explanation().replace('\n', ' '),
                output(view));
    }

    private static String output(SeriesView view) {
        List<String> lines = new ArrayList<>(List.of("Value: " + view.value()));
        if (!Figures.NONE.equals(view.reference())) {
            lines.add((view.byControl() ? "Control's value" : "Threshold") + ": " + view.reference());
        }
        lines.add(view.explanation());
        lines.addAll(view.notes());
        return String.join("\n", lines);
    }
}
