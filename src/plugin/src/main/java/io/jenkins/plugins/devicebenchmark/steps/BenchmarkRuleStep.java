package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.devicebenchmark.config.BenchmarkDefaults;
import io.jenkins.plugins.devicebenchmark.config.Menus;
import io.jenkins.plugins.devicebenchmark.config.RuleSettings;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.verb.POST;

/** {@code benchmarkRule}: comes before the benchmarks, because the rule also decides what is run again. */
public final class BenchmarkRuleStep extends Step implements Serializable {
    private static final long serialVersionUID = 1L;

    private String name;
    private String referenceProfile;
    private String referenceJob;
    private ArrayList<String> options = new ArrayList<>();

    @DataBoundConstructor
    public BenchmarkRuleStep() {
        // Every argument is optional.
    }

    public String getName() {
        return name;
    }

    @DataBoundSetter
    public void setName(String name) {
        this.name = Util.fixEmptyAndTrim(name);
    }

    public String getReferenceProfile() {
        return referenceProfile;
    }

    @DataBoundSetter
    public void setReferenceProfile(String referenceProfile) {
        this.referenceProfile = Util.fixEmptyAndTrim(referenceProfile);
    }

    public String getReferenceJob() {
        return referenceJob;
    }

    @DataBoundSetter
    public void setReferenceJob(String referenceJob) {
        this.referenceJob = Util.fixEmptyAndTrim(referenceJob);
    }

    public List<String> getOptions() {
        return List.copyOf(options);
    }

    @DataBoundSetter
    public void setOptions(List<String> options) {
        this.options = new ArrayList<>(options);
    }

    @Override
    public StepExecution start(StepContext context) {
        return new Execution(this, context);
    }

    /** Fixes the rule and the thresholds of a build. */
    public void apply(Run<?, ?> run, TaskListener listener) throws IOException {
        Map<String, String> given = RuleSettings.given(name, options);
        Optional.ofNullable(referenceProfile).ifPresent(value -> given.put(Rule.REFERENCE_PROFILE, value));
        new BuildStore(run)
                .gate()
                .choose(BenchmarkDefaults.get().rule().with(given), referenceJob, listener.getLogger()::println);
        listener.getLogger()
                .println("Benchmarks are judged with " + (given.isEmpty() ? "the default rule" : given) + ".");
    }

    private static final class Execution extends Background {
        private static final long serialVersionUID = 1L;

        private final BenchmarkRuleStep step;

        Execution(BenchmarkRuleStep step, StepContext context) {
            super(context);
            this.step = step;
        }

        @Override
        Object run(Run<?, ?> build, TaskListener listener) throws IOException {
            step.apply(build, listener);
            return null;
        }
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends FormDescriptor {
        @Override
        public String getFunctionName() {
            return "benchmarkRule";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Choose how benchmarks are judged";
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(Run.class, TaskListener.class);
        }

        @POST
        public ListBoxModel doFillNameItems() {
            return Menus.rules();
        }
    }
}
