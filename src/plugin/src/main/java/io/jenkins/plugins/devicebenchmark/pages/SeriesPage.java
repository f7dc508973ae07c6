package io.jenkins.plugins.devicebenchmark.pages;

import hudson.model.ModelObject;
import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;
import io.jenkins.plugins.devicebenchmark.store.JobStore;
import java.io.IOException;

/** One series of one build. */
public record SeriesPage(Run<?, ?> run, SeriesView view) implements ModelObject {
    public boolean mayApprove() {
        return view.approvable() && new ThresholdsPage(run.getParent()).mayApprove();
    }

    public boolean hasTrend() throws IOException {
        return new JobStore(run.getParent()).history().find(view.key().id()).isPresent();
    }

    @Override
    public String getDisplayName() {
        return view.key().label();
    }
}
