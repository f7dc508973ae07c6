package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import io.jenkins.plugins.devicebenchmark.config.Menus;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.verb.POST;

/** {@code systemLoadBenchmark}. */
public final class SystemLoadBenchmarkStep extends BenchmarkStep {
    private static final long serialVersionUID = 1L;

    private String workload;
    private String command;
    private String name;
    private Integer share;
    private Integer rounds;
    private Double duration;
    private Double warmup;
    private Integer minIdle;
    private Integer work;

    @DataBoundConstructor
    public SystemLoadBenchmarkStep() {
        // Every argument is optional.
    }

    public String getWorkload() {
        return workload;
    }

    @DataBoundSetter
    public void setWorkload(String workload) {
        this.workload = Util.fixEmptyAndTrim(workload);
    }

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

    public Integer getShare() {
        return share;
    }

    @DataBoundSetter
    public void setShare(Integer share) {
        this.share = share;
    }

    public Integer getRounds() {
        return rounds;
    }

    @DataBoundSetter
    public void setRounds(Integer rounds) {
        this.rounds = rounds;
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

    public Integer getMinIdle() {
        return minIdle;
    }

    @DataBoundSetter
    public void setMinIdle(Integer minIdle) {
        this.minIdle = minIdle;
    }

    public Integer getWork() {
        return work;
    }

    @DataBoundSetter
    public void setWork(Integer work) {
        this.work = work;
    }

    @Override
    Arguments arguments() {
        return new Arguments("run", "system-load")
                .add("--workload", workload)
                .add("--command", command)
                .add("--name", name)
                .add("--share", share)
                .add("--rounds", rounds)
                .add("--duration", duration)
                .add("--warmup", warmup)
                .add("--min-idle", minIdle)
                .add("--work", work);
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends BenchmarkDescriptor {
        @Override
        public String getFunctionName() {
            return "systemLoadBenchmark";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Measure a System Load";
        }

        @POST
        public ListBoxModel doFillWorkloadItems() {
            return Menus.of("playback", "duty-cycle");
        }
    }
}
