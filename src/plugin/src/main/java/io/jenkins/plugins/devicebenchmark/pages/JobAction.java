package io.jenkins.plugins.devicebenchmark.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Action;
import hudson.model.Failure;
import hudson.model.Job;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.view.TrendOverview;
import io.jenkins.plugins.devicebenchmark.core.view.TrendView;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.util.Collection;
import java.util.List;
import jenkins.model.TransientActionFactory;

/** A job's trends and thresholds. It reads the job's own history, and never loads a build. */
public final class JobAction implements Action {
    private final Job<?, ?> job;

    JobAction(Job<?, ?> job) {
        this.job = job;
    }

    public Job<?, ?> job() {
        return job;
    }

    public Loaded<List<TrendOverview.Row>> rows() {
        return Loaded.from(() -> overview().rows());
    }

    /** The charts of the job's own page. */
    public Loaded<List<TrendView>> highlights() {
        return Loaded.from(() -> overview().highlights(TrendPage.DEFAULT_BUILDS));
    }

    @CheckForNull
    public TrendPage getSeries(String id) {
        try {
            return new JobStore(job)
                    .history().series().stream()
                            .filter(series -> series.key().id().equals(id))
                            .findAny()
                            .map(series -> new TrendPage(job, series))
                            .orElse(null);
        } catch (InputException e) {
            throw new Failure(e.getMessage());
        }
    }

    public ThresholdsPage getThresholds() {
        return new ThresholdsPage(job);
    }

    private TrendOverview overview() {
        return new TrendOverview(new JobStore(job).history());
    }

    @Override
    public String getIconFileName() {
        return BuildAction.ICON;
    }

    @Override
    public String getDisplayName() {
        return Messages.trends();
    }

    @Override
    public String getUrlName() {
        return BuildAction.URL;
    }

    /** Gives the action to every job that has published, whatever became of its builds. */
    @Extension
    @SuppressWarnings("rawtypes") // Jenkins' extension point takes the class literal of a generic type.
    public static final class Factory extends TransientActionFactory<Job> {
        @Override
        public Class<Job> type() {
            return Job.class;
        }

        @Override
        public Class<? extends Action> actionType() {
            return JobAction.class;
        }

        @NonNull
        @Override
        public Collection<? extends Action> createFor(@NonNull Job target) {
            return new JobStore(target).exists() ? List.of(new JobAction(target)) : List.of();
        }
    }
}
