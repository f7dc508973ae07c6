package io.jenkins.plugins.devicebenchmark.runner.lab.agent;

import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;

/** Keeps the threads and processes of an agent from changing its files at once. It is held for milliseconds. */
public final class LabLock {
    /** A file lock belongs to the whole process, so its threads take turns first. */
    private static final ReentrantLock THREADS = new ReentrantLock(true);

    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final Duration POLL = Duration.ofMillis(5);

    private LabLock() {}

    public static <T> T holding(LabHome home, Work<T> work) throws LabFault, InterruptedException {
        THREADS.lockInterruptibly();
        try {
            Files.createDirectories(home.folder());
            try (RandomAccessFile file = new RandomAccessFile(home.file("lock").toFile(), "rw")) {
                Deadline deadline = Deadline.in(LIMIT);
                while (file.getChannel().tryLock() == null) {
                    if (!deadline.pause(POLL)) {
                        throw new LabFault(home.file("lock") + " has been locked for two minutes. Resume or end the"
                                + " devbench process that is suspended.");
                    }
                }
                return work.run();
            }
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw new LabFault(
                    "The lab's folder " + home.folder() + " cannot be used (" + e
                            + "). Check its permissions and free space, or set DEVBENCH_HOME.",
                    e);
        } finally {
            THREADS.unlock();
        }
    }

    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException, LabFault;
    }
}
