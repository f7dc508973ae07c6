package io.jenkins.plugins.devicebenchmark.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.plugins.git.GitSCM;
import io.jenkins.plugins.devicebenchmark.GivenResultsStep;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.config.AllowedFile;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.config.SharedThresholds;
import io.jenkins.plugins.devicebenchmark.core.format.ThresholdFile;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.ProvisosInForce;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.runner.GitRepository;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.htmlunit.html.HtmlElement;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;

/** Mutes, and slowdowns that are accepted on the pull requests of a multibranch project in Git. */
class AcceptingTest extends OneJenkins {
    private static final SeriesKey A = GivenResultsStep.series("a", 1).key();

    /** The time of a is the product of what two files say. */
    private static final String PIPELINE = """
            node {
                checkout scm
                int time = Integer.parseInt(readFile('feature')) * Integer.parseInt(readFile('other'))
                given "a=${time / 100} b=100"
                publishBenchmarks()
            }
            """;

    private static Visitors visitors;

    @TempDir
    private Path folder;

    private GitRepository repository;
    private WorkflowMultiBranchProject project;

    @BeforeAll
    static void secure() throws IOException {
        visitors = new Visitors(jenkins);
        GitSCM.ALLOW_LOCAL_CHECKOUT = true;
    }

    @AfterAll
    static void restore() {
        GitSCM.ALLOW_LOCAL_CHECKOUT = false;
    }

    private static String thresholds(double level) {
        return ThresholdFile.write(Thresholds.candidates(
                Results.of(List.of(GivenResultsStep.series("a", level), GivenResultsStep.series("b", 100)))));
    }

    /** PR-7 takes 50% longer. PR-8 is another change that does. */
    private void project(String name) throws Exception {
        repository = GitRepository.create(folder);
        repository.commit("Begin", "feature", "100");
        repository.commit("Begin", "other", "100");
        repository.commit("Approve", "thresholds.json", thresholds(100));
        repository.commit("Measure", "Jenkinsfile", PIPELINE);
        repository.git("config", "user.name", "Ada");
        repository.git("config", "user.email", "ada@example.org");
        for (Map.Entry<String, String> request :
                Map.of("PR-7", "feature", "PR-8", "other").entrySet()) {
            repository.git("checkout", "-b", request.getKey(), "main");
            repository.commit("Round correctly", request.getValue(), "150");
            repository.commit("Explain", request.getKey() + ".md", "Why");
        }
        repository.git("checkout", "main");
        repository.git("branch", "topic");
        project = new LocalForge(repository).project(jenkins, name);
    }

    private WorkflowJob main() {
        return project.getItemByBranchName("main");
    }

    private WorkflowRun build(String branch, Result expected) throws Exception {
        return Jobs.build(jenkins, expected, project.getItemByBranchName(branch));
    }

    private double level() {
        return new JobStore(main()).ledger().current().find(A).orElseThrow().scale() * 100;
    }

    private static int accept(String user, WorkflowRun build, String amount) throws Exception {
        return visitors.post(
                        user,
                        build.getUrl() + "benchmarks/accept/submit",
                        "series",
                        "all",
                        "amount-" + A.id(),
                        amount,
                        "reason",
                        "Intended")
                .status();
    }

    @Test
    void shouldLetOneChangePassAndMoveTheThresholdWhenItIsSquashedIn() throws Exception {
        project("squashed");
        approved(main(), "a", "b");
        WorkflowRun slower = build("PR-7", Result.FAILURE);
        assertThat(accept("builder", slower, "")).isEqualTo(403);
        assertThat(visitors.get("approver", slower.getUrl() + "benchmarks/accept/submit")
                        .status())
                .isEqualTo(405);
        assertThat(visitors.get("reader", slower.getUrl() + "benchmarks/").body())
                .doesNotContain("db-accept-slowdown");

        try (JenkinsRule.WebClient browser = visitors.browser("approver")) {
            HtmlPage page = browser.goTo(slower.getUrl() + "benchmarks/")
                    .getElementById("db-accept-slowdown")
                    .click();
            assertThat(page.getElementById("db-unknown")).isNull();
            assertThat(page.getFormByName("accept")
                            .getInputByName("amount-" + A.id())
                            .getValue())
                    .isEqualTo("50");
            page.getFormByName("accept").getInputByName("reason").setValue("Correct <b>rounding</b>");
            page.getFormByName("accept").getInputByName("amount-" + A.id()).setValue("50,0");
            page = page.getElementById("db-accept").click();
            assertThat(page.getElementById("db-refusal").asNormalizedText()).contains("'50,0' is no slowdown");
            page.getFormByName("accept").getInputByName("amount-" + A.id()).setValue("50");
            page = page.getElementById("db-accept").click();
            assertThat(page.asNormalizedText()).contains("It is accepted.", "Correct <b>rounding</b>", "by approver");
        }
        WorkflowRun accepted = build("PR-7", Result.SUCCESS);
        assertThat(summary(accepted).getAccepted()).isOne();
        build("main", Result.SUCCESS);

        // Another change lands, claims to be this one, and is as slow.
        repository.commit("Round correctly (#7)", "other", "150");
        WorkflowRun unrelated = build("main", Result.FAILURE);
        jenkins.assertLogContains("was not found among this build's commits", unrelated);
        assertThat(level()).isEqualTo(100);
        jenkins.assertLogNotContains("inherits", build("PR-8", Result.FAILURE));
        repository.git("branch", "--force", "PR-8", "main");
        repository.git("checkout", "PR-8");
        repository.commit("Explain", "PR-8.md", "Why");
        repository.git("checkout", "main");
        jenkins.assertLogContains(
                "only inherits the slowdown from the branch main, which is 50% worse since its build 2 (commit ",
                build("PR-8", Result.FAILURE));

        // The change lands on top of it, and its job is gone before the target is built.
        repository.git("merge", "--squash", "PR-7");
        repository.git("commit", "-m", "Other words");
        project.getItemByBranchName("PR-7").delete();
        jenkins.assertLogContains("change request 7 has landed", build("main", Result.FAILURE));
        assertThat(level()).isCloseTo(150, within(1e-6));

        repository.commit("Mend", "other", "100");
        assertThat(summary(build("main", Result.SUCCESS)).getAccepted()).isZero();
        assertThat(level()).isCloseTo(150, within(1e-6));
        assertThat(visitors.get("reader", main().getUrl() + "benchmarks/thresholds/")
                        .body())
                .contains("as it landed in build 3", "from build 1 of PR-7");
    }

    @Test
    void shouldKeepAnAcceptanceBesideAFileInGitUntilTheFileMoves() throws Exception {
        project("filed");
        BenchmarkDefaults.get().setThresholdFiles(List.of(new AllowedFile("filed", "thresholds.json")));
        build("main", Result.SUCCESS);
        assertThat(accept("approver", build("PR-7", Result.FAILURE), "")).isEqualTo(302);

        repository.git("merge", "--no-ff", "PR-7");
        build("main", Result.SUCCESS);
        repository.git("branch", "--force", "topic", "main");
        jenkins.assertLogContains("which has landed", build("topic", Result.SUCCESS));

        repository.commit("Approve", "thresholds.json", thresholds(150));
        repository.commit("Slow down", "other", "140");
        build("main", Result.FAILURE);
    }

    @Test
    void shouldSettleOrWithdrawAGerritChangeByHandWhereGitCannotTell() throws Exception {
        WorkflowJob job = approved(job("gerrit"), "a");
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("GERRIT_CHANGE_NUMBER", "")));
        job.setDefinition(new CpsFlowDefinition("given 'a=150'; publishBenchmarks()", true));
        String address = job.getUrl() + "benchmarks/thresholds/";
        for (String number : List.of("11", "12")) {
            WorkflowRun slower =
                    Jobs.build(jenkins, Result.FAILURE, job, new StringParameterValue("GERRIT_CHANGE_NUMBER", number));
            assertThat(accept("approver", slower, "80")).isEqualTo(302);
        }
        WorkflowRun passed =
                Jobs.build(jenkins, Result.SUCCESS, job, new StringParameterValue("GERRIT_CHANGE_NUMBER", "12"));
        assertThat(passed.getAction(BuildAction.class)
                        .find(A.id())
                        .map(judged -> new SeriesPage(passed, judged, Optional.empty()).acceptedChanges()))
                .contains(List.of("12"));
        assertThat(visitors.get("reader", address + "api/json?tree=accepted[name,change,slowdown,landed]")
                        .body())
                .contains("\"change\":\"11\"", "\"change\":\"12\"", "\"slowdown\":80", "\"landed\":false");
        assertThat(visitors.post("approver", address + "land", "change", "12", "reason", "Merged")
                        .body())
                .contains("is of a change");
        Jobs.build(jenkins, Result.FAILURE, job);

        assertThat(visitors.post("builder", address + "land", "change", "12", "reason", "Mine")
                        .status())
                .isEqualTo(403);
        try (JenkinsRule.WebClient browser = visitors.browser("approver")) {
            confirm(browser.goTo(address)
                    .<HtmlElement>querySelector(".db-withdraw")
                    .click());
            confirm(browser.goTo(address).<HtmlElement>querySelector(".db-land").click());
        }
        Ledger ledger = new JobStore(job).ledger();
        assertThat(ledger.current().find(A).orElseThrow().scale())
                .as("what was measured, of the 80% accepted")
                .isCloseTo(1.5, within(1e-6));
        assertThat(new ProvisosInForce(ledger.inForce()).acceptances()).isEmpty();
    }

    private static HtmlPage confirm(HtmlPage preview) throws IOException {
        preview.getFormByName("confirm").getInputByName("reason").setValue("Bug <i>812</i>");
        HtmlPage done = preview.getElementById("db-confirm").click();
        assertThat(done.getElementById("db-made")).as(done.asNormalizedText()).isNotNull();
        return done;
    }

    @Test
    void shouldMuteFromThePageAndEndItEarly() throws Exception {
        WorkflowJob job = approved(job("flaky"), "a", "b");
        String steps = "given 'a=150 b=100'; echo \"muted: ${publishBenchmarks().muted}\"";
        build(job, Result.FAILURE, steps);
        assertThat(visitors.post(
                                "builder",
                                job.getUrl() + "benchmarks/thresholds/mute",
                                "name",
                                "a",
                                "until",
                                "2 weeks",
                                "reason",
                                "Mine")
                        .status())
                .isEqualTo(403);

        try (JenkinsRule.WebClient browser = visitors.browser("approver")) {
            HtmlPage page = browser.goTo(ThresholdsPage.muteUrl(job, A));
            page.getFormByName("mute").getInputByName("until").setValue("02/03/2999");
            page = page.getElementById("db-mute").click();
            assertThat(page.getElementById("db-refusal").asNormalizedText())
                    .contains("could be 2999-03-02 or 2999-02-03");
            page.getFormByName("mute").getInputByName("until").setValue("2 March 2999");
            page = confirm(page.getElementById("db-mute").click());
            assertThat(page.getElementById("db-mutes").asNormalizedText()).contains("2999-03-02", "Bug <i>812</i>");

            WorkflowRun muted = build(job, Result.SUCCESS, steps);
            jenkins.assertLogContains("muted: 1", muted);
            assertThat(browser.goTo(muted.getUrl() + "benchmarks/").asNormalizedText())
                    .contains("Passed: 1 muted, 1 passed.", "It would have failed");
            assertThat(visitors.get("reader", muted.getUrl() + "benchmarks/api/json")
                            .body())
                    .contains("\"muted\":1", "\"verdict\":\"muted\"", "\"otherwise\":\"fail\"");

            String mutes = job.getUrl() + "benchmarks/thresholds/api/json?tree=mutes[name,until,user]";
            assertThat(visitors.get("reader", mutes).body()).contains("\"until\":\"2999-03-02\"", "approver");
            confirm(page.<HtmlElement>querySelector(".db-unmute").click());
            assertThat(visitors.get("reader", mutes).body()).contains("\"mutes\":[]");
        }
        build(job, Result.FAILURE, steps);
    }

    @Test
    void shouldGiveAPullRequestOnlyTheMutesOfItsTarget() throws Exception {
        project("evading");
        approved(main(), "a");
        WorkflowJob lenient = approved(job("lenient"), "a", "b");
        lenient.addProperty(new SharedThresholds("evading/*"));
        String[] mute = {"name", "*", "until", "2 weeks", "reason", "Flaky"};
        WorkflowJob request = project.getItemByBranchName("PR-7");
        assertThat(visitors.post("approver", lenient.getUrl() + "benchmarks/thresholds/mute", mute)
                        .status())
                .isEqualTo(302);
        assertThat(visitors.post("admin", request.getUrl() + "benchmarks/thresholds/mute", mute)
                        .status())
                .isEqualTo(400);

        String steps = "given 'a=150'; publishBenchmarks referenceJob: '/lenient'";
        build(request, Result.FAILURE, steps);
        visitors.post("approver", main().getUrl() + "benchmarks/thresholds/mute", mute);
        assertThat(summary(build(request, Result.SUCCESS, steps)).getMuted()).isOne();
    }
}
