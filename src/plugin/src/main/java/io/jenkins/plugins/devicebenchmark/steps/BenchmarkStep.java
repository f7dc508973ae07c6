package io.jenkins.plugins.devicebenchmark.steps;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import io.jenkins.plugins.devicebenchmark.agent.LeasedDevices;
import io.jenkins.plugins.devicebenchmark.agent.RunnerCall;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import io.jenkins.plugins.devicebenchmark.store.Place;
import java.io.IOException;
import java.io.Serializable;
import java.util.Set;
import java.util.function.Consumer;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that measures on the device of the enclosing {@code withBenchmarkDevice}, through {@code devbench run}. */
public abstract class BenchmarkStep extends Step implements Serializable {
    private static final long serialVersionUID = 1L;

    private Integer runs;
    private Integer rerunBudget;
    private boolean stopOnLabFault;

    public Integer getRuns() {
        return runs;
    }

    @DataBoundSetter
    public void setRuns(Integer runs) {
        this.runs = runs;
    }

    public Integer getRerunBudget() {
        return rerunBudget;
    }

    @DataBoundSetter
    public void setRerunBudget(Integer rerunBudget) {
        this.rerunBudget = rerunBudget;
    }

    public boolean isStopOnLabFault() {
        return stopOnLabFault;
    }

    @DataBoundSetter
    public void setStopOnLabFault(boolean stopOnLabFault) {
        this.stopOnLabFault = stopOnLabFault;
    }

    /** The command and the benchmark's own options. */
    abstract Arguments arguments();

    /** The command on its devices, with any files of its own put on the agent. */
    Arguments prepare(RunnerCall call, LeasedDevices devices, Run<?, ?> run, EnvVars environment)
            throws IOException, InterruptedException {
        return devices.select(arguments(), environment);
    }

    /** Keeps what is worth keeping of a runner that was stopped. */
    void salvage(RunnerCall call, LeasedDevices devices, Run<?, ?> run, Place place, Consumer<String> log)
            throws IOException, InterruptedException {
        // A benchmark is short, and is measured again.
    }

    @Override
    public StepExecution start(StepContext context) {
        return new BenchmarkExecution(this, context);
    }

    /** Starts the runner with the build's thresholds, which it needs only to know what to run again. */
    public final void startMeasuring(
            RunnerCall call, LeasedDevices devices, Run<?, ?> run, String workspace, EnvVars environment)
            throws IOException, InterruptedException {
        FilePath gate = call.folder().child("thresholds.json");
        gate.copyFrom(new FilePath(new BuildStore(run).gate().file().toFile()));
        Arguments arguments = prepare(call, devices, run, environment)
                .add("--runs", runs)
                .add("--rerun-budget", rerunBudget)
                .add("--reference", gate.getRemote())
                .add("--out", call.folder().child("out").getRemote())
                .flag("--no-summary", true);
        call.start(arguments.toList(), workspace, environment);
    }

    /** Takes the samples to the controller, which gives its own verdict when they are published. */
    public void collect(
            RunnerCall call, int status, LeasedDevices devices, Run<?, ?> run, Place place, Consumer<String> log)
            throws IOException, InterruptedException {
        String step = getDescriptor().getFunctionName();
        if (status == RunnerCall.BAD_INPUT) {
            throw ArgumentNames.refusal(this, call);
        }
        Results results = call.readJson("out/" + ResultsJson.FILE_NAME)
                .map(ResultsJson::read)
                // The lease knows the device that the runner did not reach, so a later attempt is seen as the same
                // series.
                .map(read -> read.withProfile(SeriesKey.UNKNOWN_PROFILE, devices.profile()))
                .orElseThrow(() -> LabFaultCause.exception(
                        step + " ended before it measured anything. See the log above, and check the agent."));
        new BuildStore(run).collect(call.folder().getName(), place, results);
        if (status == RunnerCall.KILLED) {
            log.accept(
                    "The runner was killed on the agent, or found no free space there. What it had finished is kept, and the rest counts as missing.");
        }
        long whole = results.series().stream()
                .filter(series -> series.problem().isEmpty())
                .count();
        log.accept("Measured " + whole + " of " + results.series().size()
                + " series. publishBenchmarks gives the verdicts.");
        boolean cutShort = results.series().stream()
                .flatMap(series -> series.problem().stream())
                .anyMatch(problem -> problem.cause() == Problem.Cause.LAB_FAULT);
        reactToLabFault(cutShort || status == RunnerCall.KILLED, log);
    }

    final void reactToLabFault(boolean cutShort, Consumer<String> log) throws InterruptedException {
        if (stopOnLabFault && cutShort) {
            throw LabFaultCause.exception(getDescriptor().getFunctionName() + " was cut short. Its log says why.");
        }
        if (cutShort) {
            log.accept(
                    "The build goes on after the lab fault. To have 'retry' try again, give this step stopOnLabFault: true.");
        }
    }

    /** What all benchmark steps need. */
    public abstract static class BenchmarkDescriptor extends FormDescriptor {
        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(LeasedDevices.class, Run.class, FilePath.class, EnvVars.class, TaskListener.class);
        }
    }
}
