package io.jenkins.plugins.devicebenchmark.scm;

import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.checks.api.ChecksConclusion;
import io.jenkins.plugins.checks.api.ChecksDetails;
import io.jenkins.plugins.checks.api.ChecksPublisher;
import io.jenkins.plugins.checks.api.ChecksPublisherFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Takes checks where a forge's plugin would, and keeps them. It refuses a check that is named "down". */
public final class Forge extends ChecksPublisherFactory {
    private final Map<String, List<ChecksDetails>> byBuild = new ConcurrentHashMap<>();

    @Override
    protected Optional<ChecksPublisher> createPublisher(Run<?, ?> run, TaskListener listener) {
        return Optional.of(new ChecksPublisher() {
            @Override
            public void publish(ChecksDetails details) {
                String name = details.getName().orElseThrow();
                if ("down".equals(name)) {
                    throw new IllegalStateException("401 for the token hunter2");
                }
                // The Checks API reports each build's own state under this name.
                if (!"Jenkins".equals(name)) {
                    checks(run).add(details);
                }
            }
        });
    }

    public List<ChecksDetails> checks(Run<?, ?> run) {
        return byBuild.computeIfAbsent(run.getExternalizableId(), id -> new CopyOnWriteArrayList<>());
    }

    /** Such as "Device Benchmark: SUCCESS". */
    public List<String> heard(Run<?, ?> run) {
        return checks(run).stream()
                .map(check -> check.getName().orElseThrow() + ": "
                        + (check.getConclusion() == ChecksConclusion.NONE ? check.getStatus() : check.getConclusion()))
                .toList();
    }
}
