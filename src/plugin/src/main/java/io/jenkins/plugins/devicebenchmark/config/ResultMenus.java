package io.jenkins.plugins.devicebenchmark.config;

import hudson.util.ListBoxModel;
import org.kohsuke.stapler.verb.POST;

/** Fills the menus of a form that chooses a build result for each concern. */
public interface ResultMenus {
    @POST
    default ListBoxModel doFillOnRegressionItems() {
        return Menus.results();
    }

    @POST
    default ListBoxModel doFillOnErrorItems() {
        return Menus.results();
    }

    @POST
    default ListBoxModel doFillOnLabFaultItems() {
        return Menus.results();
    }

    @POST
    default ListBoxModel doFillOnMissingItems() {
        return Menus.results();
    }

    @POST
    default ListBoxModel doFillOnInconclusiveItems() {
        return Menus.results();
    }

    @POST
    default ListBoxModel doFillOnNoThresholdItems() {
        return Menus.results();
    }
}
