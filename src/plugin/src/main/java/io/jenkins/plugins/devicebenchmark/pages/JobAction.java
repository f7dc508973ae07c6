package io.jenkins.plugins.devicebenchmark.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Action;
import hudson.model.Api;
import hudson.model.Item;
import hudson.model.Job;
import io.jenkins.plugins.devicebenchmark.core.history.History;
import io.jenkins.plugins.devicebenchmark.core.history.TrendExport;
import io.jenkins.plugins.devicebenchmark.core.view.TrendOverview;
import io.jenkins.plugins.devicebenchmark.core.view.TrendView;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import jenkins.model.TransientActionFactory;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.WebMethod;
import org.kohsuke.stapler.verb.GET;

/** A job's trends and thresholds. It reads the job's own history, and never loads a build. */
public final class JobAction implements Action {
    private final Job<?, ?> job;

    JobAction(Job<?, ?> job) {
        this.job = job;
    }

    public Job<?, ?> job() {
        return job;
    }

    public BuildLinks links() {
        return new BuildLinks(job);
    }

    public Loaded<TrendOverview> overview() {
        return Loaded.from(() -> new TrendOverview(history()));
    }

    /** The charts of the job's own page. */
    public Loaded<List<TrendView>> highlights() {
        return Loaded.from(() -> new TrendOverview(history()).highlights());
    }

    /** What waits for this reader's decision: one item or none. */
    public List<PendingApproval> waiting() {
        return PendingApproval.of(job).stream().toList();
    }

    @CheckForNull
    public TrendPage getSeries(String id) throws IOException {
        return Loaded.orRefuse(() -> history().find(id))
                .map(series -> new TrendPage(job, series))
                .orElse(null);
    }

    public ThresholdsPage getThresholds() {
        return new ThresholdsPage(job);
    }

    public ComparePage getCompare() {
        return new ComparePage(job);
    }

    public Api getApi() throws IOException {
        return new Api(new RemoteApi.Overview(Loaded.orRefuse(history()::series)));
    }

    @GET
    @WebMethod(name = "trend.csv")
    public void doCsv(StaplerRequest2 request, StaplerResponse2 response) throws IOException {
        job.checkPermission(Item.READ);
        Downloads.csv(export(request), response);
    }

    @GET
    @WebMethod(name = "trend.json")
    public void doJson(StaplerRequest2 request, StaplerResponse2 response) throws IOException {
        job.checkPermission(Item.READ);
        Downloads.json(export(request), response);
    }

    private TrendExport export(StaplerRequest2 request) throws IOException {
        return Loaded.orRefuse(() -> new TrendExport(history(), history().series(), Downloads.range(request)));
    }

    private History history() {
        return new JobStore(job).history();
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
