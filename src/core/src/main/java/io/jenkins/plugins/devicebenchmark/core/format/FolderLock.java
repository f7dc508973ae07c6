package io.jenkins.plugins.devicebenchmark.core.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** Lets one writer at a time into a folder, among threads and among processes. */
public final class FolderLock {
    /** A JVM may not hold two locks on one file, so its threads take turns first. */
    private static final Object[] MONITORS =
            Stream.generate(Object::new).limit(64).toArray();

    private FolderLock() {}

    /** Work that is done under the lock. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException;
    }

    public static <T> T holding(Path folder, Work<T> work) throws IOException {
        Files.createDirectories(folder);
        Path file = folder.toRealPath().resolve(".lock");
        synchronized (MONITORS[Math.floorMod(file.hashCode(), MONITORS.length)]) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                channel.lock();
                return work.run();
            }
        }
    }
}
