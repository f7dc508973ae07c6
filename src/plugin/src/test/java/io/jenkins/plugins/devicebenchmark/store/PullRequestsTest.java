package io.jenkins.plugins.devicebenchmark.store;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.EnvVars;
import hudson.model.EnvironmentContributor;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.StringParameterValue;
import hudson.model.TaskListener;
import io.jenkins.plugins.devicebenchmark.Examples;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.conformance.Basis;
import io.jenkins.plugins.devicebenchmark.core.conformance.CaseResult;
import io.jenkins.plugins.devicebenchmark.core.conformance.ConformanceRun;
import io.jenkins.plugins.devicebenchmark.core.conformance.Coverage;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunKey;
import io.jenkins.plugins.devicebenchmark.core.conformance.Slice;
import io.jenkins.plugins.devicebenchmark.core.deqp.Status;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Selection;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.pages.ApprovalsLink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jenkins.branch.Branch;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.mixin.ChangeRequestSCMHead;
import jenkins.scm.impl.mock.MockSCMController;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;

/** Changes that bring their own Pipeline, and Pipelines that deploy. */
class PullRequestsTest extends OneJenkins {
    private static final String PLAIN = "given 'a=100 b=100'; publishBenchmarks()";
    private static final String SLOW = "given 'a=200 b=100'; publishBenchmarks(%s)";
    private static final String WIDE = "benchmarkRule options: ['baseMargin=90']; ";

    @Test
    void shouldAlertOnceForTheBranchThatBroughtASlowdownAndNeverForAChange() throws Exception {
        try (MockSCMController scm = MockSCMController.create()) {
            Projects.repository(scm, PLAIN, "feature");
            int number = scm.openChangeRequest("r", "master");
            WorkflowMultiBranchProject project = Projects.of(jenkins, scm, "alerting");
            WorkflowJob master = approved(project.getItemByBranchName("master"), "a", "b");
            WorkflowJob request = project.getItemByBranchName("CR-" + number);
            String telling = "echo 'TOLD ' + publishBenchmarks().alerts.size()";
            Jobs.build(jenkins, Result.SUCCESS, master);

            jenkins.assertLogContains("TOLD 0", build(request, Result.FAILURE, "given 'a=200 b=100'; " + telling));
            assertThat(new JobAlerts(request).exists()).isFalse();
            jenkins.assertLogContains("TOLD 1", build(master, Result.FAILURE, "given 'a=201 b=100'; " + telling));
            WorkflowJob feature = project.getItemByBranchName("feature");
            jenkins.assertLogContains("TOLD 0", build(feature, Result.FAILURE, "given 'a=202 b=100'; " + telling));
            assertThat(new ApprovalsLink().list(null).open())
                    .filteredOn(row -> row.job().getParent() == project)
                    .extracting(row -> row.job().getName())
                    .containsExactly("master");
            jenkins.assertLogContains("TOLD 1", build(feature, Result.FAILURE, "given 'a=203 b=300'; " + telling));
        }
    }

    @Test
    void shouldHoldAPullRequestToTheTermsOfItsTarget() throws Exception {
        try (MockSCMController scm = MockSCMController.create()) {
            Projects.repository(scm, PLAIN);
            int number = scm.openChangeRequest("r", "master");
            Projects.commit(
                    scm,
                    "change-request/" + number,
                    WIDE + "given 'a=150 b=100'; publishBenchmarks onRegression: 'SUCCESS'");
            WorkflowMultiBranchProject project = Projects.of(jenkins, scm, "app");
            WorkflowJob master = approved(project.getItemByBranchName("master"), "a", "b");
            WorkflowJob request = project.getItemByBranchName("CR-" + number);

            assertThat(headline(Jobs.build(jenkins, Result.FAILURE, request))).contains("no build on record");
            Jobs.build(jenkins, Result.SUCCESS, master);
            WorkflowRun loose = Jobs.build(jenkins, Result.FAILURE, request);
            String remark = "looser than those of the branch master, and is overruled: baseMargin 90 instead of 1.5,"
                    + " onRegression SUCCESS instead of FAILURE.";
            jenkins.assertLogContains(remark, loose);
            assertThat(headline(loose)).contains(remark);
            for (String report : List.of("summary.md", "junit.xml", "results.json")) {
                assertThat(new BuildStore(loose).published().resolve(report))
                        .content()
                        .contains(remark);
            }
            assertThat(headline(build(request, Result.SUCCESS, PLAIN))).isEqualTo("Passed: 2 passed.");
            assertThat(headline(build(request, Result.SUCCESS, "given 'a=100'; publishBenchmarks()")))
                    .contains("does not hold against an approval: b on bench");
            build(request, Result.UNSTABLE, "given 'a=lab-fault b=100'; publishBenchmarks onLabFault: 'SUCCESS'");
            build(
                    request,
                    Result.FAILURE,
                    "benchmarkRule trustPullRequests: true; " + SLOW.formatted("onRegression: 'SUCCESS'"));

            approved(job("lenient"), 200, "a");
            job("empty");
            for (String reference : List.of("lenient", "empty")) {
                assertThat(headline(
                                build(request, Result.FAILURE, SLOW.formatted("referenceJob: '/" + reference + "'"))))
                        .contains("1 failed", "the reference job " + reference + ", unlike the branch master");
            }
            build(master, Result.SUCCESS, "given 'a=100'; publishBenchmarks referenceJob: '/lenient'");
            assertThat(summary(build(request, Result.SUCCESS, SLOW.formatted("")))
                            .getJudgedBy())
                    .isEqualTo("the job lenient and the branch master");

            build(master, Result.SUCCESS, "benchmarkRule trustPullRequests: true; " + PLAIN);
            assertThat(headline(build(request, Result.UNSTABLE, SLOW.formatted("onRegression: 'UNSTABLE'"))))
                    .contains("which allows it: onRegression UNSTABLE instead of FAILURE");
        }
    }

    @Test
    void shouldLetNoChangeImportItsWayAroundAThreshold() throws Exception {
        String script = """
                node {
                    writeFile file: 'times.csv', text: 'name,value,unit\\na,%d,ms\\nb,100,ms\\n'
                    publishBenchmarks results: 'times.csv', %s
                }
                """;
        WorkflowJob job = job("importing");
        WorkflowRun first = build(job, Result.SUCCESS, script.formatted(100, "profile: 'phone'"));
        byte[] candidates = Files.readAllBytes(new BuildStore(first).published().resolve(Archive.CANDIDATES));
        new Administration(new JobStore(job).ledger(), new Signature("admin", Instant.now(), "For a test"))
                .approve(List.of(new Artifact("build 1", candidates)), key -> true);

        for (String evasion : List.of("profile: 'tablet'", "profile: 'phone', excludeSeries: 'a'")) {
            assertThat(headline(triggered(
                            job, Result.UNSTABLE, script.formatted(200, evasion), "patchset-created", "main")))
                    .contains("does not hold against an approval: a on phone");
        }
    }

    @Test
    void shouldHoldAChangesConformanceToItsTargetsBaselineAndSayWhereItBringsAList() throws Exception {
        WorkflowJob job = job("conforming");
        approveBaseline(job, run(Status.PASS, Basis.NONE), "build 1");
        approveBaseline(job("failing"), run(Status.FAIL, Basis.NONE), "build 1");
        conform(job, 1, "change-merged", "", run(Status.PASS, Basis.NONE), Result.SUCCESS);

        conform(job, 2, "patchset-created", "referenceJob: 'failing'", run(Status.FAIL, Basis.NONE), Result.FAILURE);
        WorkflowRun listed = conform(
                job,
                3,
                "patchset-created",
                "",
                run(Status.PASS, new Basis(Basis.Source.LIST, "fails.txt")),
                Result.SUCCESS);

        try (JenkinsRule.WebClient browser = jenkins.createWebClient().withJavaScriptEnabled(false)) {
            for (String page : List.of("", "conformance/")) {
                assertThat(browser.goTo(listed.getUrl() + page).asNormalizedText())
                        .contains("does not hold against an approval: gles2 on bench.");
            }
        }
    }

    private static ConformanceRun run(Status status, Basis basis) {
        return new ConformanceRun(
                new RunKey("gles2", "bench", ""),
                Coverage.of(List.of("p.a"), Slice.WHOLE),
                basis,
                Map.of(),
                List.of(),
                Optional.empty(),
                List.of(CaseResult.of("p.a", status)));
    }

    private static WorkflowRun conform(
            WorkflowJob job, int number, String event, String arguments, ConformanceRun run, Result expected)
            throws Exception {
        WorkflowRun build = trigger(job, "semaphore 'cases'; publishBenchmarks(" + arguments + ")", event, "main");
        SemaphoreStep.waitForStart("cases/" + number, build);
        Results none = new Results(List.of(), List.of(Selection.of(SeriesKey.of("bench", "conformance"))));
        new BuildStore(build).collect("cases", StepPosition.TOP, none, List.of(run));
        SemaphoreStep.success("cases/" + number, null);
        return jenkins.assertBuildStatus(expected, jenkins.waitForCompletion(build));
    }

    @Test
    void shouldFindTheTargetOfAGerritChange() throws Exception {
        try (MockSCMController scm = MockSCMController.create()) {
            Projects.repository(scm, PLAIN, "release/1.0");
            int number = scm.openChangeRequest("r", "master");
            WorkflowMultiBranchProject project = Projects.of(jenkins, scm, "gerrit");
            approved(project.getItemByBranchName("master"), 200, "a", "b");
            approved(project.getItemByBranchName("release/1.0"), "a", "b");

            assertReviewPluginsChange(project, project.getItemByBranchName("CR-" + number));
            assertTriggeredChanges(job("verify"));
        }
    }

    private static void assertReviewPluginsChange(WorkflowMultiBranchProject project, WorkflowJob change)
            throws Exception {
        Branch before = project.getProjectFactory().getBranch(change);
        project.getProjectFactory()
                .setBranch(
                        change,
                        new Branch(before.getSourceId(), new GerritHead(change.getName()), before.getScm(), List.of()));
        assertThat(headline(build(change, Result.SUCCESS, SLOW.formatted("")))).contains("is not known");

        EnvironmentContributor plugin = new EnvironmentContributor() {
            @Override
            @SuppressWarnings("rawtypes") // As Jenkins declares it.
            public void buildEnvironmentFor(Run run, EnvVars variables, TaskListener listener) {
                variables.put("GERRIT_BRANCH", "release/1.0");
            }
        };
        EnvironmentContributor.all().add(0, plugin);
        try {
            WorkflowRun build = triggered(change, Result.FAILURE, SLOW.formatted(""), "", "master");
            assertThat(summary(build).getJudgedBy()).isEqualTo("the branch release/1.0");
            assertThat(new JobStore(change).approvalRefusal()).get().asString().contains("a build of release/1.0");
        } finally {
            EnvironmentContributor.all().remove(plugin);
        }

        // A stored format. No recorded home has it, since that would take the Gerrit Code Review plugin.
        Path stored = change.getRootDir().toPath().resolve("device-benchmark/target.txt");
        assertThat(stored).hasContent("release/1.0");
        Files.writeString(stored, "master");
        assertThat(new JobStore(change).approvalRefusal()).get().asString().contains("a build of master");
    }

    private static void assertTriggeredChanges(WorkflowJob job) throws Exception {
        String honest = SLOW.formatted("referenceJob: 'gerrit'");
        String lax = SLOW.formatted("referenceJob: 'gerrit', onRegression: 'UNSTABLE'");
        assertThat(summary(triggered(job, Result.FAILURE, lax, "patchset-created", "release/1.0"))
                        .getJudgedBy())
                .isEqualTo("the job gerrit/release%2F1.0");

        triggered(job, Result.UNSTABLE, lax, "change-merged", "release/1.0");
        triggered(job, Result.SUCCESS, honest, "change-merged", "master");
        assertThat(headline(triggered(job, Result.UNSTABLE, lax, "patchset-created", "release/1.0")))
                .isEqualTo("Regression: 1 failed, 1 passed.");
        assertThat(headline(triggered(job, Result.SUCCESS, lax, "comment-added", "master")))
                .contains("the branch master, and is overruled");
    }

    @Test
    void shouldPublishEverythingAndThenDeployOnlyWhatPassed() throws Exception {
        String example = Examples.blocks("jobs.md", "groovy").stream()
                .filter(block -> block.contains("Deploy"))
                .findFirst()
                .orElseThrow()
                .replace("agent { label 'lab' }", "agent any")
                .replace("sh './deploy'", "echo 'Shipping'")
                .replaceFirst("options . withBenchmarkDevice.*", "")
                .replaceFirst("commandBenchmark .*", "given '%s'");
        WorkflowJob job = approved(job("deploying"), "a");

        jenkins.assertLogContains("Shipping", build(job, Result.SUCCESS, example.formatted("a=100")));
        jenkins.assertLogNotContains("Shipping", build(job, Result.UNSTABLE, example.formatted("a=lab-fault")));
        WorkflowRun slow = build(job, Result.FAILURE, example.formatted("a=200"));

        jenkins.assertLogNotContains("Shipping", slow);
        assertThat(headline(slow)).isEqualTo("Regression: 1 failed.");
        assertThat(slow.getArtifacts()).hasSize(6);
        assertThat(jenkins.jenkins
                        .getWorkspaceFor(job)
                        .child("device-benchmark/summary.md")
                        .readToString())
                .contains("Regression");
        jenkins.assertLogNotContains("Shipping", build(job, Result.FAILURE, """
                parallel slow: { given 'a=200'; publishBenchmarks() }
                given 'b=100'
                publishBenchmarks stopOnFailure: true
                echo 'Shipping'
                """));
    }

    private static WorkflowRun triggered(WorkflowJob job, Result expected, String script, String event, String branch)
            throws Exception {
        return jenkins.assertBuildStatus(expected, jenkins.waitForCompletion(trigger(job, script, event, branch)));
    }

    /** Starts a build with the parameters that Gerrit Trigger gives. */
    private static WorkflowRun trigger(WorkflowJob job, String script, String event, String branch) throws Exception {
        job.setDefinition(new CpsFlowDefinition(script, true));
        Map<String, String> told =
                Map.of("GERRIT_EVENT_TYPE", event, "GERRIT_BRANCH", branch, "GERRIT_CHANGE_NUMBER", "7");
        List<ParameterValue> values = told.entrySet().stream()
                .<ParameterValue>map(one -> new StringParameterValue(one.getKey(), one.getValue()))
                .toList();
        return job.scheduleBuild2(0, new ParametersAction(values, told.keySet()))
                .waitForStart();
    }

    private static String headline(WorkflowRun build) {
        return summary(build).getHeadline();
    }

    /** As the Gerrit Code Review plugin's changes do, it gives itself as its target. */
    private static final class GerritHead extends SCMHead implements ChangeRequestSCMHead {
        private static final long serialVersionUID = 1L;

        GerritHead(String name) {
            super(name);
        }

        @Override
        public String getId() {
            return "C-7/1";
        }

        @Override
        public SCMHead getTarget() {
            return new SCMHead(getName());
        }
    }
}
