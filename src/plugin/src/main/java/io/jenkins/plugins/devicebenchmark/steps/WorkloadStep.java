package io.jenkins.plugins.devicebenchmark.steps;

import hudson.Util;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import org.kohsuke.stapler.DataBoundSetter;

/** A step that watches a workload for some time: a built-in one, or a command. */
public abstract class WorkloadStep extends PairedStep {
    private static final long serialVersionUID = 1L;

    private String command;
    private String name;
    private Double duration;
    private Double warmup;
    private Integer work;
    private String controlGlLibrary;
    private String controlCommand;
    private Integer controlWork;

    public String getCommand() {
        return command;
    }

    @DataBoundSetter
    public void setCommand(String command) {
        this.command = Util.fixEmptyAndTrim(command);
    }

    public String getName() {
        return name;
    }

    @DataBoundSetter
    public void setName(String name) {
        this.name = Util.fixEmptyAndTrim(name);
    }

    public Double getDuration() {
        return duration;
    }

    @DataBoundSetter
    public void setDuration(Double duration) {
        this.duration = duration;
    }

    public Double getWarmup() {
        return warmup;
    }

    @DataBoundSetter
    public void setWarmup(Double warmup) {
        this.warmup = warmup;
    }

    public Integer getWork() {
        return work;
    }

    @DataBoundSetter
    public void setWork(Integer work) {
        this.work = work;
    }

    public String getControlGlLibrary() {
        return controlGlLibrary;
    }

    @DataBoundSetter
    public void setControlGlLibrary(String controlGlLibrary) {
        this.controlGlLibrary = Util.fixEmptyAndTrim(controlGlLibrary);
    }

    public String getControlCommand() {
        return controlCommand;
    }

    @DataBoundSetter
    public void setControlCommand(String controlCommand) {
        this.controlCommand = Util.fixEmptyAndTrim(controlCommand);
    }

    public Integer getControlWork() {
        return controlWork;
    }

    @DataBoundSetter
    public void setControlWork(Integer controlWork) {
        this.controlWork = controlWork;
    }

    final Arguments workloadArguments(String benchmark) {
        return pairedArguments(benchmark)
                .add("--control-gl-library", controlGlLibrary)
                .add("--control-command", controlCommand)
                .add("--control-work", controlWork)
                .add("--command", command)
                .add("--name", name)
                .add("--duration", duration)
                .add("--warmup", warmup)
                .add("--work", work);
    }
}
