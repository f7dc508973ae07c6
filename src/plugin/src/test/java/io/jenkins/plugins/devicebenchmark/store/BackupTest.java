package io.jenkins.plugins.devicebenchmark.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.Util;
import hudson.model.Result;
import io.jenkins.plugins.devicebenchmark.Examples;
import io.jenkins.plugins.devicebenchmark.Jobs;
import io.jenkins.plugins.devicebenchmark.OneJenkins;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.history.TrendPoint;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import jenkins.scm.impl.mock.MockSCMController;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** Runs the commands of docs/administration.md. */
class BackupTest {
    private static final String SLOW = "given 'a=200'; publishBenchmarks()";

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @TempDir
    private Path elsewhere;

    @Test
    void shouldRestoreLedgersTrendsAndTermsFromTheManualsBackup() throws Throwable {
        List<String> commands = Examples.blocks("administration.md", "sh");
        assertThat(commands).hasSize(3);
        Path runner = Path.of("target/classes/io/jenkins/plugins/devicebenchmark/agent/runner.jar");
        Files.setPosixFilePermissions(
                Files.writeString(
                        elsewhere.resolve("devbench"),
                        "#!/bin/sh\nexec '%s/bin/java' -jar '%s' \"$@\"\n"
                                .formatted(System.getProperty("java.home"), runner.toAbsolutePath())),
                PosixFilePermissions.fromString("rwx------"));
        sessions.then(jenkins -> {
            jenkins.jenkins.setQuietPeriod(0);
            // Its name is that of the folders that the backup leaves out.
            WorkflowJob job = jenkins.createProject(Folder.class, "builds").createProject(WorkflowJob.class, "the job");
            job.setDefinition(new CpsFlowDefinition(SLOW, true));
            OneJenkins.approved(job, "a");
            Jobs.build(jenkins, Result.FAILURE, job);
            Jobs.build(jenkins, Result.FAILURE, job);
            try (MockSCMController scm = MockSCMController.create()) {
                Projects.repository(scm, SLOW);
                OneJenkins.approved(Projects.of(jenkins, scm, "project").getItemByBranchName("master"), "a");
            }
            run(commands.get(0));
            OneJenkins.approved(job, 200, "a");
        });
        Path jobs = sessions.getHome().toPath().resolve("jobs");
        for (String lost : List.of(
                "project/device-benchmark",
                "builds/jobs/the job/builds",
                "builds/jobs/the job/nextBuildNumber",
                "builds/jobs/the job/device-benchmark/history",
                "builds/jobs/the job/device-benchmark/terms")) {
            assertThat(jobs.resolve(lost)).exists();
            Util.deleteRecursive(jobs.resolve(lost).toFile());
        }

        run(commands.get(1));
        assertThat(run(commands.get(2)).lines()).hasSize(2).allMatch(line -> line.contains("is whole (entries: 1,"));

        sessions.then(jenkins -> {
            WorkflowJob job = jenkins.jenkins.getItemByFullName("builds/the job", WorkflowJob.class);
            assertThat(TermsKeeper.file(job, Optional.empty())).exists();
            Jobs.build(jenkins, Result.FAILURE, job);
            History history = new JobStore(job).history();
            assertThat(history.trend(history.series().get(0), 10).points())
                    .map(TrendPoint::build)
                    .containsExactly(1, 2, 3);
            WorkflowJob branch = jenkins.jenkins.getItemByFullName("project/master", WorkflowJob.class);
            assertThat(new JobStore(branch).thresholds().all()).hasSize(1);
        });
    }

    private String run(String commands) throws IOException, InterruptedException {
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", commands).redirectErrorStream(true);
        shell.environment().put("JENKINS_HOME", sessions.getHome().toString());
        shell.environment().put("BACKUP", elsewhere.resolve("benchmarks.tar.gz").toString());
        shell.environment().merge("PATH", elsewhere.toString(), (path, first) -> first + ":" + path);
        // Java would announce these in the output.
        shell.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = shell.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
