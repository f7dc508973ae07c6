package io.jenkins.plugins.devicebenchmark.core.format;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one writer at a time into a folder, among threads and among processes. The holder may enter again. */
public final class FolderLock {
    /** A JVM may not hold two locks on one file, so its threads take turns first. Entries go when nobody uses them. */
    private static final Map<Path, WeakReference<FolderLock>> IN_USE = new WeakHashMap<>();

    private final Path file;
    private final ReentrantLock turn = new ReentrantLock();

    private FolderLock(Path file) {
        this.file = file;
    }

    /** Work that is done under the lock. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException;
    }

    public static <T> T holding(Path folder, Work<T> work) throws IOException {
        return of(Files.createDirectories(folder).toRealPath().resolve(".lock")).hold(work);
    }

    private static synchronized FolderLock of(Path file) {
        FolderLock lock =
                Optional.ofNullable(IN_USE.get(file)).map(WeakReference::get).orElseGet(() -> new FolderLock(file));
        IN_USE.remove(file);
        IN_USE.put(lock.file, new WeakReference<>(lock));
        return lock;
    }

    private <T> T hold(Work<T> work) throws IOException {
        turn.lock();
        try {
            if (turn.getHoldCount() > 1) {
                return work.run();
            }
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                channel.lock();
                return work.run();
            }
        } finally {
            turn.unlock();
        }
    }
}
