package io.jenkins.plugins.devicebenchmark.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.devicebenchmark.config.ResultChoices;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.store.BuildStore;
import io.jenkins.plugins.devicebenchmark.store.Collected;
import io.jenkins.plugins.devicebenchmark.store.Place;
import java.io.IOException;
import java.util.List;

/** At the end of a build, sees to results that no call of {@code publishBenchmarks} answered for, before others hear of its result. */
@Extension(ordinal = 1000)
public final class UnpublishedResults extends RunListener<Run<?, ?>> {
    private static final Place END = new Place(List.of(), Integer.MAX_VALUE, 0);

    @Override
    public void onCompleted(Run<?, ?> run, @NonNull TaskListener listener) {
        BuildStore store = new BuildStore(run);
        try {
            Collected collected = store.collected();
            if (!collected.all().stream().allMatch(Collected.Entry::answered)) {
                if (collected.choices().isEmpty()) {
                    listener.getLogger()
                            .println(
                                    "WARNING: this build has benchmark results that were never judged. Call publishBenchmarks after the last benchmark.");
                    return;
                }
                // Or a branch that did not publish could leave a regression on the page of a green build.
                listener.getLogger()
                        .println(
                                "Some benchmarks were not followed by publishBenchmarks. They are published now, with the arguments of its last call.");
                new Publication(run, listener).publish(END, null, ResultChoices.of(collected.choices()));
            }
            store.tidy();
        } catch (IOException | InputException e) {
            listener.error("Cannot finish with the benchmark files of this build: " + e.getMessage());
        }
    }
}
