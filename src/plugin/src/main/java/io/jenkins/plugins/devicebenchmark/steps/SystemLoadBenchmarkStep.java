package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.devicebenchmark.agent.Arguments;
import io.jenkins.plugins.devicebenchmark.config.Menus;
import io.jenkins.plugins.devicebenchmark.core.model.Kind;
import java.util.Set;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.verb.POST;

/** {@code systemLoadBenchmark}. */
public final class SystemLoadBenchmarkStep extends WorkloadStep {
    private static final long serialVersionUID = 1L;

    private String workload;
    private Integer share;
    private Integer rounds;
    private Integer minIdle;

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

    public Integer getMinIdle() {
        return minIdle;
    }

    @DataBoundSetter
    public void setMinIdle(Integer minIdle) {
        this.minIdle = minIdle;
    }

    @Override
    Set<Kind> kinds() {
        return Set.of(Kind.SYSTEM_LOAD);
    }

    @Override
    Arguments arguments() {
        return workloadArguments("system-load")
                .add("--workload", workload)
                .add("--share", share)
                .add("--rounds", rounds)
                .add("--min-idle", minIdle);
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends PairedDescriptor {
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
