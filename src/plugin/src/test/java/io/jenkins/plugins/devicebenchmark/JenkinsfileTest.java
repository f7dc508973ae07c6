package io.jenkins.plugins.devicebenchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.BooleanParameterDefinition;
import hudson.model.BooleanParameterValue;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlElement;
import org.htmlunit.html.HtmlForm;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** The whole story, with the root Jenkinsfile and real GL work. */
@WithJenkins
@Tag("measures")
class JenkinsfileTest {
    @Test
    void shouldPassAnUnchangedBuildAndFailOneThatDoesMoreWork(JenkinsRule jenkins) throws Exception {
        jenkins.jenkins.setSecurityRealm(jenkins.createDummySecurityRealm());
        jenkins.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.ADMINISTER)
                .everywhere()
                .to("admin"));
        BenchmarkDefaults.get().setRuleOptions(List.of("reruns=2"));
        WorkflowJob job =
                Jobs.pipeline(jenkins, "driver", Files.readString(Jobs.root().resolve("Jenkinsfile")));
        job.addProperty(new ParametersDefinitionProperty(
                new StringParameterDefinition("WORK"),
                new StringParameterDefinition("RUNS"),
                new BooleanParameterDefinition("SHORT")));

        WorkflowRun first = build(jenkins, Result.SUCCESS, job, 100);
        jenkins.assertLogContains("the candidate is measured alone", first);
        assertThat(first.getArtifacts())
                .extracting(artifact -> artifact.relativePath)
                .containsExactlyInAnyOrder(
                        "device-benchmark/results.json",
                        "device-benchmark/thresholds/candidates.json",
                        "device-benchmark/thresholds/applied.json",
                        "device-benchmark/junit.xml",
                        "device-benchmark/summary.md");
        assertThat(first.getAction(BuildAction.class).assessment().series())
                .extracting(judged -> judged.series().metric().kind())
                .contains(Kind.COMPILER, Kind.UNIT_RATE, Kind.SYSTEM_LOAD);

        try (JenkinsRule.WebClient browser = jenkins.createWebClient().login("admin")) {
            assertThat(browser.getPage(first).asNormalizedText())
                    .contains("unit-rate.mandelbrot", "without a threshold");
            HtmlPage review = browser.getPage(first, "benchmarks/")
                    .getHtmlElementById("db-review")
                    .click();
            review.getFormByName("approve").getInputByName("reason").setValue("A good build");
            HtmlPage thresholds = review.getHtmlElementById("db-approve").click();
            assertThat(thresholds.asNormalizedText())
                    .contains("A good build", first.getAction(BuildAction.class).getCandidatesDigest());
            assertThat(first.isKeepLog()).isTrue();

            // Runs of seconds beside a starting Jenkins are noisy, and this test is not about the margin.
            HtmlForm edit = thresholds.getFormByName("edit");
            thresholds.getHtmlElementById("db-all").click();
            edit.getInputByName("margin").setValue("40");
            HtmlPage preview = thresholds.getHtmlElementById("db-edit").click();
            preview.getFormByName("confirm").getInputByName("reason").setValue("A busy machine");
            preview.getHtmlElementById("db-confirm").click();

            WorkflowRun unchanged = build(jenkins, Result.SUCCESS, job, 100);
            assertThat(unchanged.getAction(BuildAction.class).getSummary().getOutcome())
                    .isEqualTo("passed");
            assertThat(unchanged.getAction(BuildAction.class).assessment().series())
                    .allMatch(judged -> judged.judgement().paired().isPresent());

            WorkflowRun heavier = build(jenkins, Result.FAILURE, job, 400);
            assertThat(JenkinsRule.getLog(heavier))
                    .containsPattern("FAIL +unit-rate\\.mandelbrot.*\\R +It is .* slower than the control.*\\R"
                            + ".* \\d+\\.\\d% slower \\(.* \\d+ pairs");
            assertThat(heavier.getAction(BuildAction.class).getSummary().getFailed())
                    .isEqualTo(1);

            HtmlElement trend = browser.getPage(job).querySelector(".db-box .db-picture");
            assertThat(trend.querySelectorAll("a.db-spot"))
                    .as("three values and two paired changes")
                    .hasSize(5);
            String source = trend.<HtmlElement>querySelector("img").getAttribute("src");
            BufferedImage image = ImageIO.read(
                    new ByteArrayInputStream(Base64.getDecoder().decode(source.substring(source.indexOf(',') + 1))));
            assertThat(image.getWidth()).isEqualTo(1000);
            assertThat(trend.<HtmlElement>querySelector("a.db-spot:last-child")
                            .<HtmlPage>click()
                            .asNormalizedText())
                    .contains("the approved subject", "gl.renderer");
        }
    }

    private static WorkflowRun build(JenkinsRule jenkins, Result expected, WorkflowJob job, int work) throws Exception {
        return Jobs.build(
                jenkins,
                expected,
                job,
                new StringParameterValue("WORK", Integer.toString(work)),
                new StringParameterValue("RUNS", "1"),
                new BooleanParameterValue("SHORT", true));
    }
}
