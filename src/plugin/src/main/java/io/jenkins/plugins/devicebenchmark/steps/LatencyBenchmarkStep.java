package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** {@code latencyBenchmark}. */
public final class LatencyBenchmarkStep extends PairedStep {
    private static final long serialVersionUID = 1L;

    private ArrayList<String> install = new ArrayList<>();
    private String classes;
    private String runner;
    private ArrayList<String> arguments = new ArrayList<>();
    private String app;
    private String start;
    private String command;
    private String from;
    private String to;
    private String name;
    private Integer iterations;
    private Integer warmup;
    private Double timeout;
    private Double pause;
    private String controlCommand;

    @DataBoundConstructor
    public LatencyBenchmarkStep() {
        // Every argument is optional.
    }

    public List<String> getInstall() {
        return List.copyOf(install);
    }

    @DataBoundSetter
    public void setInstall(List<String> install) {
        this.install = new ArrayList<>(install);
    }

    public String getClasses() {
        return classes;
    }

    @DataBoundSetter
    public void setClasses(String classes) {
        this.classes = Util.fixEmptyAndTrim(classes);
    }

    public String getRunner() {
        return runner;
    }

    @DataBoundSetter
    public void setRunner(String runner) {
        this.runner = Util.fixEmptyAndTrim(runner);
    }

    public List<String> getArguments() {
        return List.copyOf(arguments);
    }

    @DataBoundSetter
    public void setArguments(List<String> arguments) {
        this.arguments = new ArrayList<>(arguments);
    }

    public String getApp() {
        return app;
    }

    @DataBoundSetter
    public void setApp(String app) {
        this.app = Util.fixEmptyAndTrim(app);
    }

    public String getStart() {
        return start;
    }

    @DataBoundSetter
    public void setStart(String start) {
        this.start = Util.fixEmptyAndTrim(start);
    }

    public String getCommand() {
        return command;
    }

    @DataBoundSetter
    public void setCommand(String command) {
        this.command = Util.fixEmptyAndTrim(command);
    }

    public String getFrom() {
        return from;
    }

    @DataBoundSetter
    public void setFrom(String from) {
        this.from = Util.fixEmptyAndTrim(from);
    }

    public String getTo() {
        return to;
    }

    @DataBoundSetter
    public void setTo(String to) {
        this.to = Util.fixEmptyAndTrim(to);
    }

    public String getName() {
        return name;
    }

    @DataBoundSetter
    public void setName(String name) {
        this.name = Util.fixEmptyAndTrim(name);
    }

    public Integer getIterations() {
        return iterations;
    }

    @DataBoundSetter
    public void setIterations(Integer iterations) {
        this.iterations = iterations;
    }

    public Integer getWarmup() {
        return warmup;
    }

    @DataBoundSetter
    public void setWarmup(Integer warmup) {
        this.warmup = warmup;
    }

    public Double getTimeout() {
        return timeout;
    }

    @DataBoundSetter
    public void setTimeout(Double timeout) {
        this.timeout = timeout;
    }

    public Double getPause() {
        return pause;
    }

    @DataBoundSetter
    public void setPause(Double pause) {
        this.pause = pause;
    }

    public String getControlCommand() {
        return controlCommand;
    }

    @DataBoundSetter
    public void setControlCommand(String controlCommand) {
        this.controlCommand = Util.fixEmptyAndTrim(controlCommand);
    }

    @Override
    Set<Kind> kinds() {
        return Set.of(Kind.SAMPLES, Kind.SUMMARY);
    }

    @Override
    Arguments arguments() {
        return pairedArguments("latency")
                .add("--control-command", controlCommand)
                .addEach("--install", install)
                .add("--classes", classes)
                .add("--runner", runner)
                .addEach("--argument", arguments)
                .add("--app", app)
                .add("--start", start)
                .add("--command", command)
                .add("--from", from)
                .add("--to", to)
                .add("--name", name)
                .add("--iterations", iterations)
                .add("--warmup", warmup)
                .add("--timeout", timeout)
                .add("--pause", pause);
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends PairedDescriptor {
        @Override
        public String getFunctionName() {
            return "latencyBenchmark";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Measure end-to-end latency";
        }
    }
}
