package io.jenkins.plugins.devicebenchmark.store;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.Result;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.devicebenchmark.GivenResultsStep;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.importer.ReferenceFolder;
import io.jenkins.plugins.devicebenchmark.core.importer.ResultFolder;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.Threshold;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Judge;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;

/** Builds that get no reruns confirm each other. */
class EarlierBuildsTest extends OneJenkins {
    private static final Map<String, String> MAIN = Map.of("GERRIT_BRANCH", "main");

    private static WorkflowJob approved(String name) throws Exception {
        WorkflowJob job = Jobs.pipeline(jenkins, name, "");
        Series runs = DoubleStream.of(99.8, 99.9, 100.05, 100.1, 100.2)
                .mapToObj(millis -> GivenResultsStep.series("a", millis))
                .reduce(Series::pooledWith)
                .orElseThrow();
        new Administration(new JobStore(job).ledger(), new Signature("admin", Instant.now(), "Good"))
                .approve(List.of(Artifact.of("a test", Thresholds.of(List.of(Threshold.of(runs))))), key -> true);
        return job;
    }

    private static WorkflowRun build(WorkflowJob job, Map<String, String> told, int millis, Result expected)
            throws Exception {
        job.setDefinition(new CpsFlowDefinition("given 'a=" + millis + "'; publishBenchmarks()", true));
        List<ParameterValue> values = told.entrySet().stream()
                .<ParameterValue>map(one -> new StringParameterValue(one.getKey(), one.getValue()))
                .toList();
        return jenkins.assertBuildStatus(expected, job.scheduleBuild2(0, new ParametersAction(values, told.keySet())));
    }

    private static Map<String, String> change(String number) {
        return Map.of("GERRIT_BRANCH", "main", "GERRIT_CHANGE_NUMBER", number);
    }

    @Test
    void shouldTurnRedOnALastingSlowdownOfOneBranchOrChangeAndArchiveTheEvidence() throws Exception {
        WorkflowJob job = approved("lasting");
        jenkins.assertLogContains(
                "too few runs confirm that. Measure more runs: raise the step's runs or rerunBudget,",
                build(job, MAIN, 106, Result.UNSTABLE));
        build(job, change("7"), 106, Result.UNSTABLE);
        build(job, MAIN, 106, Result.UNSTABLE);
        build(job, Map.of("GERRIT_BRANCH", "release"), 106, Result.UNSTABLE);
        build(job, change("7"), 106, Result.UNSTABLE);
        build(job, change("8"), 106, Result.UNSTABLE);
        build(job, change("7"), 106, Result.FAILURE);
        WorkflowRun red = build(job, MAIN, 106, Result.FAILURE);

        jenkins.assertLogContains("Earlier builds confirm it: the 3 builds from build 1 to this one", red);
        assertThat(new JobAlerts(job).read().alerts().all())
                .extracting(alert -> alert.first().number())
                .containsExactly(1);
        Path archive = red.getRootDir().toPath().resolve("archive/device-benchmark");
        Path reference = archive.resolve("thresholds");
        Results results = ResultFolder.read(archive);
        Judge again = new Judge(Rule.DEFAULT, ReferenceFolder.read(reference))
                .after(Archive.earlierOf(reference, results).orElseThrow());
        assertThat(again.assess(results).series().get(0).judgement())
                .isEqualTo(Archive.read(archive).series().get(0).judgement());
    }

    @Test
    void shouldLetOnlyTheTargetSayThatASeriesIsFlaky() throws Exception {
        WorkflowJob job = approved("wolf");
        for (Map<String, String> told : List.of(change("7"), MAIN)) {
            for (int cry = 0; cry < 2; cry++) {
                build(job, told, 130, Result.FAILURE);
                build(job, told, 100, Result.SUCCESS);
            }
            build(job, change("7"), 130, MAIN.equals(told) ? Result.UNSTABLE : Result.FAILURE);
        }
    }

    @Test
    void shouldTellAChangeOfItsOwnTargetsSlowdownAndFlakinessAlone() throws Exception {
        WorkflowJob job = approved("shared");
        Map<String, String> release = Map.of("GERRIT_BRANCH", "release");
        build(job, MAIN, 100, Result.SUCCESS);
        build(job, change("6"), 130, Result.FAILURE);
        jenkins.assertLogNotContains("inherits", build(job, change("7"), 130, Result.FAILURE));
        build(job, MAIN, 130, Result.FAILURE);
        for (int cry = 0; cry < 2; cry++) {
            build(job, release, 130, Result.FAILURE);
            build(job, release, 100, Result.SUCCESS);
        }
        jenkins.assertLogContains(
                "only inherits the slowdown from the branch main, which is 30% worse since its build 4",
                build(job, change("8"), 130, Result.FAILURE));
    }
}
