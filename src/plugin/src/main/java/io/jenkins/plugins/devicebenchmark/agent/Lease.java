package io.jenkins.plugins.devicebenchmark.agent;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The controller's note that a build has, or is waiting for, devices on an agent. The agent keeps the lease itself. */
public final class Lease implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final String HOME_VARIABLE = "DEVBENCH_HOME";

    private final String id = UUID.randomUUID().toString();
    private final String node;
    private final String build;
    private final String devbenchHome;
    private boolean abandoned;

    public Lease(String node, Run<?, ?> run, EnvVars environment) {
        this.node = node;
        this.build = run.getExternalizableId();
        this.devbenchHome = environment.get(HOME_VARIABLE, "");
        if (!devbenchHome.isEmpty() && !devbenchHome.matches("(/|\\\\|[A-Za-z]:).*")) {
            throw new InputException(HOME_VARIABLE + " is '" + devbenchHome
                    + "'. Make it an absolute path: all builds on an agent must find the same leases.");
        }
    }

    /** How the runner knows the lease's owner. */
    public String owner() {
        return "jenkins/" + id;
    }

    public String node() {
        return node;
    }

    String build() {
        return build;
    }

    /** Whether its step has ended without releasing it, though the build may go on. */
    boolean abandoned() {
        return abandoned;
    }

    void abandon() {
        abandoned = true;
    }

    /** A call whose files are cleared away with the lease. */
    public RunnerCall newCall() {
        return new RunnerCall(node, id);
    }

    /** Makes a call see the agent's leases as the call that took this one did. */
    public Map<String, String> environment() {
        return devbenchHome.isEmpty() ? Map.of() : Map.of(HOME_VARIABLE, devbenchHome);
    }

    public List<String> releaseArguments() {
        return new Arguments("devices", "release")
                .add("--owner", owner())
                .flag("--quiet", true)
                .toList();
    }

    /** Stops any runner that is still at work under this lease, and deletes the files of all. */
    void clear() throws IOException, InterruptedException {
        FilePath calls = RunnerCall.home(node).child("calls").child(id);
        for (FilePath call : calls.listDirectories()) {
            call.act(new RunnerProcess.Stop());
        }
        calls.deleteRecursive();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Lease lease && id.equals(lease.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
