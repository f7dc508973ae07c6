package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.devicebenchmark.pages.BuildAction;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import java.io.IOException;

/** At the end of a build, clears away the results that were published, and points out any that were not. */
@Extension
public final class UnpublishedResults extends RunListener<Run<?, ?>> {
    @Override
    public void onCompleted(Run<?, ?> run, @NonNull TaskListener listener) {
        BuildStore store = new BuildStore(run);
        BuildAction action = run.getAction(BuildAction.class);
        try {
            if (store.collectedCount() > (action == null ? 0 : action.steps())) {
                listener.getLogger()
                        .println(
                                "WARNING: this build has benchmark results that were never judged. Call publishBenchmarks after the last benchmark.");
            } else {
                store.tidy();
            }
        } catch (IOException e) {
            listener.error("Cannot tidy the benchmark files of this build: " + e);
        }
    }
}
