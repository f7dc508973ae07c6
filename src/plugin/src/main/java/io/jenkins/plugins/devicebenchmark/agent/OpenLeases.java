package io.jenkins.plugins.devicebenchmark.agent;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.XmlFile;
import hudson.model.Computer;
import hudson.model.Run;
import hudson.security.ACL;
import hudson.security.ACLContext;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;

/** The leases that have not been released, on disk and apart from any configuration, so that none is ever forgotten. */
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

    /** Releases a lease, and waits for it. If that fails the lease stays open, and {@link #sweep} tries again. */
    public void release(Lease lease, Consumer<String> log) throws IOException, InterruptedException {
        lease.clear();
        RunnerCall call = lease.newCall();
        call.start(lease.releaseArguments(), null, lease.environment());
        if (call.await(log) == 0) {
            close(lease);
        }
    }

    /** Releases, in the background, the leases of builds that have ended or are gone. */
    void sweep() {
        ACLContext system = ACL.as2(ACL.SYSTEM2);
        try (system) {
            for (Lease lease : all()) {
                Run<?, ?> run = Run.fromExternalizableId(lease.build());
                if ((lease.abandoned() || run == null || !run.isBuilding()) && releasing.add(lease)) {
                    Computer.threadPoolForRemoting.execute(() -> releaseAbandoned(lease));
                }
            }
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, "Cannot read " + file(), e);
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
