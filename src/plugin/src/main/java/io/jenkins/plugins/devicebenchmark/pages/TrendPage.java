package io.jenkins.plugins.devicebenchmark.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Job;
import hudson.model.ModelObject;
import io.jenkins.plugins.devicebenchmark.core.history.TrackedSeries;
import io.jenkins.plugins.devicebenchmark.core.view.TrendView;
import io.jenkins.plugins.devicebenchmark.store.JobStore;

/** One series over the builds of a job. */
public record TrendPage(Job<?, ?> job, TrackedSeries series) implements ModelObject {
    static final int DEFAULT_BUILDS = 50;
    private static final int MOST_BUILDS = 10_000;

    /** @param builds how many of the latest builds to show, as the address has it */
    public Loaded<TrendView> view(@CheckForNull String builds) {
        int count = builds != null && builds.matches("[1-9]\\d{0,8}")
                ? Math.min(MOST_BUILDS, Integer.parseInt(builds))
                : DEFAULT_BUILDS;
        return Loaded.from(() -> new TrendView(new JobStore(job).history().trend(series, count), "Build"));
    }

    @Override
    public String getDisplayName() {
        return series.key().label();
    }
}
