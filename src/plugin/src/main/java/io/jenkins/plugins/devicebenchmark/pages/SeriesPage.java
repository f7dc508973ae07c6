package io.jenkins.plugins.devicebenchmark.pages;

import hudson.model.ModelObject;
import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.core.view.SeriesView;

/** One series of one build. */
public record SeriesPage(Run<?, ?> run, SeriesView view) implements ModelObject {
    @Override
    public String getDisplayName() {
        return view.key().label();
    }
}
