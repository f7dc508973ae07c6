package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.devicebenchmark.core.model.Assessment;
import io.jenkins.plugins.devicebenchmark.core.model.Concern;
import io.jenkins.plugins.devicebenchmark.store.BenchmarkSummary;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jenkinsci.plugins.workflow.actions.WarningAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.verb.POST;

/** {@code publishBenchmarks}. */
public final class PublishBenchmarksStep extends Step implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final List<String> RESULTS = List.of("SUCCESS", "UNSTABLE", "FAILURE");

    private String onRegression;
    private String onError;
    private String onLabFault;
    private String onMissing;
    private String onInconclusive;
    private String onNoThreshold;

    @DataBoundConstructor
    public PublishBenchmarksStep() {
        // Every argument is optional.
    }

    public String getOnRegression() {
        return onRegression;
    }

    @DataBoundSetter
    public void setOnRegression(String onRegression) {
        this.onRegression = checked("onRegression", onRegression);
    }

    public String getOnError() {
        return onError;
    }

    @DataBoundSetter
    public void setOnError(String onError) {
        this.onError = checked("onError", onError);
    }

    public String getOnLabFault() {
        return onLabFault;
    }

    @DataBoundSetter
    public void setOnLabFault(String onLabFault) {
        this.onLabFault = checked("onLabFault", onLabFault);
    }

    public String getOnMissing() {
        return onMissing;
    }

    @DataBoundSetter
    public void setOnMissing(String onMissing) {
        this.onMissing = checked("onMissing", onMissing);
    }

    public String getOnInconclusive() {
        return onInconclusive;
    }

    @DataBoundSetter
    public void setOnInconclusive(String onInconclusive) {
        this.onInconclusive = checked("onInconclusive", onInconclusive);
    }

    public String getOnNoThreshold() {
        return onNoThreshold;
    }

    @DataBoundSetter
    public void setOnNoThreshold(String onNoThreshold) {
        this.onNoThreshold = checked("onNoThreshold", onNoThreshold);
    }

    @Override
    public StepExecution start(StepContext context) {
        return new Execution(this, context);
    }

    /** The worst of the results that are chosen for what an assessment found. */
    public Result resultOf(Assessment assessment) {
        return Concern.in(assessment).stream()
                .map(this::resultOf)
                .reduce(Result.SUCCESS, (one, other) -> one.combine(other));
    }

    private Result resultOf(Concern concern) {
        return switch (concern) {
            case REGRESSION -> chosen(onRegression, Result.FAILURE);
            case ERROR -> chosen(onError, Result.FAILURE);
            case LAB_FAULT -> chosen(onLabFault, Result.UNSTABLE);
            case MISSING -> chosen(onMissing, Result.UNSTABLE);
            case INCONCLUSIVE -> chosen(onInconclusive, Result.UNSTABLE);
            case NO_THRESHOLD -> chosen(onNoThreshold, Result.SUCCESS);
        };
    }

    private static Result chosen(String word, Result standard) {
        return word == null ? standard : Result.fromString(word);
    }

    private static String checked(String argument, String word) {
        String trimmed = Util.fixEmptyAndTrim(word);
        if (trimmed != null && !RESULTS.contains(trimmed.toUpperCase(Locale.ROOT))) {
            throw new IllegalArgumentException(argument + " must be one of " + RESULTS + ", not '" + word + "'");
        }
        return trimmed == null ? null : trimmed.toUpperCase(Locale.ROOT);
    }

    private static final class Execution extends Background {
        private static final long serialVersionUID = 1L;

        private final PublishBenchmarksStep step;

        Execution(PublishBenchmarksStep step, StepContext context) {
            super(context);
            this.step = step;
        }

        @Override
        Object run(Run<?, ?> build, TaskListener listener) throws IOException, InterruptedException {
            Assessment assessment = new Publication(build, listener).publish();
            BenchmarkSummary summary = new BenchmarkSummary(assessment);
            Result result = step.resultOf(assessment);
            if (result.isWorseThan(Result.SUCCESS)) {
                getContext()
                        .get(FlowNode.class)
                        .addOrReplaceAction(new WarningAction(result).withMessage(summary.getHeadline()));
                build.setResult(result);
            }
            return summary;
        }
    }

    /** Registers the step. */
    @Extension
    public static final class DescriptorImpl extends FormDescriptor {
        @Override
        public String getFunctionName() {
            return "publishBenchmarks";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Judge and publish benchmark results";
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(Run.class, FlowNode.class, TaskListener.class);
        }

        @POST
        public ListBoxModel doFillOnRegressionItems() {
            return choices(RESULTS.toArray(String[]::new));
        }

        @POST
        public ListBoxModel doFillOnErrorItems() {
            return choices(RESULTS.toArray(String[]::new));
        }

        @POST
        public ListBoxModel doFillOnLabFaultItems() {
            return choices(RESULTS.toArray(String[]::new));
        }

        @POST
        public ListBoxModel doFillOnMissingItems() {
            return choices(RESULTS.toArray(String[]::new));
        }

        @POST
        public ListBoxModel doFillOnInconclusiveItems() {
            return choices(RESULTS.toArray(String[]::new));
        }

        @POST
        public ListBoxModel doFillOnNoThresholdItems() {
            return choices(RESULTS.toArray(String[]::new));
        }
    }
}
