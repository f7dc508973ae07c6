package io.jenkins.plugins.devicebenchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.Result;
import io.jenkins.plugins.devicebenchmark.agent.OpenLeases;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jvnet.hudson.test.JenkinsRule;

/** Pipelines for tests, and ways to wait on them. */
public final class Jobs {
    /** A device on which nothing draws, for tests of anything but GL. */
    public static final String LOCAL = "serial: 'local', noGl: true, profile: 'bench'";

    private Jobs() {}

    public static WorkflowJob pipeline(JenkinsRule jenkins, String name, String script) throws Exception {
        WorkflowJob job = jenkins.createProject(WorkflowJob.class, name);
        job.setDefinition(new CpsFlowDefinition(script, true));
        return job;
    }

    /** A step that counts the lines of a shell loop for some seconds. */
    public static String ticks(int seconds) {
        return "unitRateBenchmark command: 'while :; do echo; sleep 0.01; done', name: 'ticks', duration: " + seconds
                + ", warmup: 0";
    }

    public static WorkflowRun start(WorkflowJob job, ParameterValue... parameters) throws Exception {
        return (parameters.length == 0
                        ? job.scheduleBuild2(0)
                        : job.scheduleBuild2(0, new ParametersAction(parameters)))
                .waitForStart();
    }

    public static WorkflowRun build(JenkinsRule jenkins, Result expected, WorkflowJob job, ParameterValue... parameters)
            throws Exception {
        return jenkins.assertBuildStatus(expected, jenkins.waitForCompletion(start(job, parameters)));
    }

    public static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plusSeconds(120);
        while (!condition.call()) {
            assertThat(Instant.now()).as("the time by which " + what).isBefore(deadline);
            Thread.sleep(100);
        }
    }

    public static void awaitNoLeases() throws Exception {
        await("all leases are released", () -> OpenLeases.get().all().isEmpty());
    }

    public static Path root() {
        return Path.of(System.getProperty("devbench.root"));
    }
}
