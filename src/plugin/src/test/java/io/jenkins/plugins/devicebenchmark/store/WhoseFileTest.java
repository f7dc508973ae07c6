package io.jenkins.plugins.devicebenchmark.store;

import static io.jenkins.plugins.devicebenchmark.store.ThresholdsInGitTest.IN_NODE;
import static io.jenkins.plugins.devicebenchmark.store.ThresholdsInGitTest.LENIENT;
import static io.jenkins.plugins.devicebenchmark.store.ThresholdsInGitTest.PATH;
import static io.jenkins.plugins.devicebenchmark.store.ThresholdsInGitTest.STRICT;
import static io.jenkins.plugins.devicebenchmark.store.ThresholdsInGitTest.allow;
import static io.jenkins.plugins.devicebenchmark.store.ThresholdsInGitTest.commit;
import static io.jenkins.plugins.devicebenchmark.store.ThresholdsInGitTest.headline;
import static io.jenkins.plugins.devicebenchmark.store.ThresholdsInGitTest.place;
import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.Result;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.devicebenchmark.GivenResultsStep;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.config.AllowedFile;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdFile;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import jenkins.scm.impl.mock.MockSCMController;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.pipeline.modeldefinition.actions.RestartDeclarativePipelineAction;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.cps.replay.ReplayAction;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;

/** Only merged code and administrators decide which thresholds file judges. */
class WhoseFileTest extends OneJenkins {
    private static final String FAST = IN_NODE.formatted("a=100 b=100", "");
    private static final String SLOW = IN_NODE.formatted("a=200 b=100", "");
    private static final Map<String, String> CHANGE = Map.of("GERRIT_CHANGE_NUMBER", "7", "GERRIT_BRANCH", "main");

    private static WorkflowRun with(Map<String, String> told, WorkflowJob job, Result expected, String script)
            throws Exception {
        job.setDefinition(new CpsFlowDefinition(script, true));
        List<ParameterValue> values = told.entrySet().stream()
                .<ParameterValue>map(one -> new StringParameterValue(one.getKey(), one.getValue()))
                .toList();
        return jenkins.assertBuildStatus(expected, job.scheduleBuild2(0, new ParametersAction(values, told.keySet())));
    }

    private static void upload(WorkflowJob job, String document) throws Exception {
        new Administration(new JobStore(job).ledger(), new Signature("admin", Instant.now(), "For a test"))
                .upload(new Artifact("a test", document.getBytes(StandardCharsets.UTF_8)));
    }

    @Test
    void shouldLetNoJobThatAChangeNamesOutrankItsTarget() throws Exception {
        String finer = ThresholdFile.write(Thresholds.candidates(
                        Results.of(List.of(GivenResultsStep.series("a", 200), GivenResultsStep.series("c", 100)))))
                .replaceFirst("\"name\": \"a\",", "$0 \"parameters\": {\"measuredOn\": \"CPUs 2\"},");
        WorkflowJob topic = job("topic");
        allow("topic");
        place(topic, finer);
        build(topic, Result.SUCCESS, "benchmarkRule trustPullRequests: true; " + IN_NODE.formatted("c=100", ""));
        upload(job("sandbox"), finer);
        String asking = "given 'a=200 b=100 c=100'; publishBenchmarks referenceJob: '%s', onRegression: 'UNSTABLE'";
        WorkflowJob gated = approved(job("gated"), "a", "b");

        assertThat(headline(with(CHANGE, gated, Result.FAILURE, asking.formatted("topic"))))
                .contains("1 failed, 1 without a threshold, 1 passed", "are kept in Git, and judge nothing");
        build(gated, Result.SUCCESS, FAST);
        assertThat(summary(with(CHANGE, gated, Result.FAILURE, asking.formatted("topic")))
                        .getJudgedBy())
                .isEqualTo("this job");
        WorkflowRun filled = with(CHANGE, gated, Result.FAILURE, asking.formatted("sandbox"));
        assertThat(headline(filled)).contains("1 failed, 2 passed.").doesNotContain("not compared with any result");

        assertThat(headline(with(
                        CHANGE,
                        job("changes"),
                        Result.FAILURE,
                        "given 'c=200'; publishBenchmarks referenceJob: 'topic'")))
                .contains("1 failed");
    }

    @Test
    void shouldNotRollTheGateBackWhenAnOldBuildIsRepeated() throws Exception {
        String pipeline = "pipeline { agent any; stages { stage('Run') { steps { given '%s' } } }\n"
                + "post { always { publishBenchmarks(%s) } } }";
        try (MockSCMController scm = MockSCMController.create()) {
            Projects.repository(scm, pipeline.formatted("a=100 b=100", "onRegression: 'UNSTABLE'"));
            String change = "change-request/" + scm.openChangeRequest("r", "master");
            Projects.commit(scm, change, SLOW.replace("()", "(onRegression: 'UNSTABLE')"));
            WorkflowMultiBranchProject project = Projects.of(jenkins, scm, "repeated");
            allow("repeated");
            WorkflowJob master = project.getItemByBranchName("master");
            WorkflowRun without = Jobs.build(jenkins, Result.FAILURE, master);
            commit(scm, "master", PATH, LENIENT);
            WorkflowRun lenient = Jobs.build(jenkins, Result.SUCCESS, master);
            commit(scm, "master", PATH, STRICT);
            Projects.commit(scm, "master", pipeline.formatted("a=100 b=100", ""));
            Jobs.build(jenkins, Result.SUCCESS, master);

            lenient.getAction(RestartDeclarativePipelineAction.class)
                    .run("Run")
                    .getFuture()
                    .get();
            for (WorkflowRun old : List.of(without, lenient)) {
                ReplayAction replay = old.getAction(ReplayAction.class);
                replay.run(replay.getOriginalScript(), Map.of(), true).get();
            }

            WorkflowJob request = project.getItemByBranchName(change.replace("change-request/", "CR-"));
            assertThat(summary(Jobs.build(jenkins, Result.FAILURE, request)).getJudgedBy())
                    .contains("of the branch master (build 3,");
            jenkins.assertLogContains("repeats an earlier one", master.getLastBuild());
        }
    }

    @Test
    void shouldJudgeAGerritChangeByTheJobsBuildsWithoutParameters() throws Exception {
        WorkflowJob job = job("nightly");
        allow("nightly");
        place(job, STRICT);
        build(job, Result.SUCCESS, FAST);
        place(job, LENIENT);

        assertThat(headline(with(CHANGE, job, Result.FAILURE, SLOW)))
                .contains("1 failed", "differs from that of this job");
    }

    @Test
    void shouldKnowAChangeThatIsBuiltByHand() throws Exception {
        WorkflowJob job = job("manual");
        allow("manual");
        place(job, STRICT);
        with(Map.of("GERRIT_REFSPEC", "refs/heads/main", "GERRIT_BRANCH", "main"), job, Result.SUCCESS, FAST);
        place(job, LENIENT);

        for (String refspec : List.of("refs/changes/07/7/1", "+refs/changes/07/7/1:change")) {
            Map<String, String> typed = Map.of("GERRIT_REFSPEC", refspec, "GERRIT_BRANCH", "main");
            assertThat(summary(with(typed, job, Result.FAILURE, SLOW)).getJudgedBy())
                    .contains("of the branch main (build 1,");
        }
    }

    @Test
    void shouldOfferABranchAllItsThresholdsToCommit() throws Exception {
        try (MockSCMController scm = MockSCMController.create();
                JenkinsRule.WebClient browser = jenkins.createWebClient().withJavaScriptEnabled(false)) {
            Projects.repository(scm, FAST, "release");
            WorkflowMultiBranchProject project = Projects.of(jenkins, scm, "inheriting");
            approved(project.getItemByBranchName("master"), "a", "b");
            String address =
                    approved(project.getItemByBranchName("release"), "a").getUrl() + "benchmarks/thresholds/";

            HtmlPage page = browser.goTo(address);

            assertThat(page.getAnchorByHref("download").click().getWebResponse().getContentAsString())
                    .doesNotContain("\"b\"");
            String all = page.getAnchorByHref("download?inherited=true").getHrefAttribute();
            assertThat(browser.goTo(address + all, "application/json")
                            .getWebResponse()
                            .getContentAsString())
                    .isEqualTo(STRICT);
        }
    }

    @Test
    void shouldNotLetAFileLoosenABudgetThatAReferenceProfileLends() throws Exception {
        WorkflowJob job = job("lent");
        allow("lent");
        String budget = """
                {"formatVersion": 1, "budgets": [{"name": "a", "profile": "%s", "limits": ["under %d ms"]}]}
                """;
        upload(job, budget.formatted("golden", 150));
        place(job, budget.formatted("bench", 300));

        assertThat(headline(build(job, Result.FAILURE, "benchmarkRule referenceProfile: 'golden'; " + SLOW)))
                .contains("1 failed");
    }

    @Test
    void shouldDropTheEntriesOfWhatIsDeletedExceptForABranch() throws Exception {
        try (MockSCMController scm = MockSCMController.create()) {
            Projects.repository(scm, FAST);
            WorkflowMultiBranchProject project = Projects.of(jenkins, scm, "stays");
            Folder folder = jenkins.createProject(Folder.class, "gone");
            List.of("Gone", "gone/planned", "gone-not", "single", "stays/master")
                    .forEach(name -> allow(name));

            folder.delete();
            job("single").delete();
            project.getItemByBranchName("master").delete();

            assertThat(BenchmarkDefaults.get().getThresholdFiles())
                    .extracting(AllowedFile::getJob)
                    .contains("gone-not", "stays/master")
                    .doesNotContain("Gone", "gone/planned", "single");
        }
    }
}
