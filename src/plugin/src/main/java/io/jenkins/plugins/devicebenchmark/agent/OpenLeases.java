package io.jenkins.plugins.devicebenchmark.agent;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.XmlFile;
import hudson.model.Computer;
import hudson.model.Run;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;

/**
 * The leases that have not been released, on disk and apart from any configuration, so that none is ever forgotten.
 * The file is only about running builds, and belongs in no backup.
 */
@Extension
public final class OpenLeases {
    private static final Logger LOGGER = Logger.getLogger(OpenLeases.class.getName());

    private final Set<Lease> releasing = ConcurrentHashMap.newKeySet();
    private Stored stored;

    /** The file's content. */
    private static final class Stored {
        private int formatVersion = 1;
        private final ArrayList<Lease> leases = new ArrayList<>();
    }

    public static OpenLeases get() {
        return ExtensionList.lookupSingleton(OpenLeases.class);
    }

    public synchronized List<Lease> all() throws IOException {
        return List.copyOf(stored().leases);
    }

    /** Call before the agent is asked for a device. */
    public synchronized void open(Lease lease) throws IOException {
        if (!stored().leases.contains(lease)) {
            stored.leases.add(lease);
            file().write(stored);
        }
    }

    /** Call once the agent has released the devices. */
    public void close(Lease lease) throws IOException, InterruptedException {
        lease.clear();
        synchronized (this) {
            if (stored().leases.remove(lease)) {
                file().write(stored);
            }
        }
    }

    /** Call when a step ends. If its lease is still open, it is released as soon as the agent can be reached. */
    public synchronized void abandon(Lease lease) {
        try {
            for (Lease open : stored().leases) {
                if (open.equals(lease)) {
                    open.abandon();
                    file().write(stored);
                    Computer.threadPoolForRemoting.execute(this::sweep);
                }
            }
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, "The devices of " + lease.build() + " are released when that build ends", e);
        }
    }

    /** Releases a lease, and waits for it. If that fails or is interrupted, {@link #sweep} tries again. */
    public void end(Lease lease, Consumer<String> log) throws InterruptedException {
        try {
            if (all().contains(lease)) {
                release(lease, log);
            }
        } catch (IOException e) {
            if (lease.hasDevices()) {
                log.accept("The device could not be released just now (" + e.getMessage()
                        + "). That is tried again every minute.");
            }
        } finally {
            abandon(lease);
        }
    }

    private void release(Lease lease, Consumer<String> log) throws IOException, InterruptedException {
        AgentWait.attempt(lease.node(), () -> {
            if (lease.hasDevices()) {
                lease.clear();
                RunnerCall call = lease.newCall();
                call.start(lease.releaseArguments(), null, lease.environment());
                if (call.await(log) != 0) {
                    return null;
                }
            }
            close(lease);
            return null;
        });
    }

    /** Call when a job is renamed or moved, so that its builds are found after a restart. */
    synchronized void follow(String oldJobName, String newJobName) throws IOException {
        if (stored().leases.stream()
                        .filter(lease -> lease.follow(oldJobName, newJobName))
                        .count()
                > 0) {
            file().write(stored);
        }
    }

    /** Releases, in the background, the leases of builds that have ended or are gone. */
    void sweep() {
        try {
            forgetAgentsThatAreGone(Instant.now());
            for (Lease lease : all()) {
                if (!AgentWait.isRemoved(lease.node())
                        && (lease.abandoned()
                                || lease.run().filter(Run::isBuilding).isEmpty())
                        && releasing.add(lease)) {
                    Computer.threadPoolForRemoting.execute(() -> releaseAbandoned(lease));
                }
            }
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, "Cannot read " + file(), e);
        }
    }

    synchronized void forgetAgentsThatAreGone(Instant now) throws IOException {
        long changed =
                stored().leases.stream().filter(lease -> lease.noteRemoval(now)).count();
        if (stored.leases.removeIf(lease -> lease.agentIsGoneForGood(now)) || changed > 0) {
            file().write(stored);
        }
    }

    private void releaseAbandoned(Lease lease) {
        try {
            release(lease, line -> LOGGER.info(() -> lease.build() + ": " + line));
        } catch (AgentAway e) {
            LOGGER.log(Level.FINE, "The devices of " + lease.build() + " are released when their agent is back", e);
        } catch (IOException | InterruptedException e) {
            LOGGER.log(Level.WARNING, "Cannot release the devices of " + lease.build() + " yet", e);
        } finally {
            releasing.remove(lease);
        }
    }

    private synchronized Stored stored() throws IOException {
        if (stored == null) {
            Stored read = file().exists() ? (Stored) file().read() : new Stored();
            if (read.formatVersion != 1) {
                throw new IOException(
                        file() + " was written by a later release of Device Benchmark. Upgrade the plugin.");
            }
            stored = read;
        }
        return stored;
    }

    private static XmlFile file() {
        return new XmlFile(new File(Jenkins.get().getRootDir(), "device-benchmark-leases.xml"));
    }
}
