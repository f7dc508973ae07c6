package io.jenkins.plugins.devicebenchmark.runner.device.local;

import io.jenkins.plugins.devicebenchmark.runner.device.ProcessMark;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Kills local programs with all their children. Orphans are found by their mark, where there is a {@code /proc}. */
final class ProcessTree {
    private static final long LIMIT_NANOS = TimeUnit.SECONDS.toNanos(10);

    private ProcessTree() {}

    static void kill(ProcessHandle root, ProcessMark mark) {
        kill(root.isAlive() ? List.of(root) : List.of(), mark);
    }

    /** Returns the ids of those that would not die. */
    static List<Long> kill(ProcessMark mark) {
        return kill(List.of(), mark);
    }

    private static List<Long> kill(List<ProcessHandle> roots, ProcessMark mark) {
        // An interrupt is the usual reason to be here, and must not cut the killing short.
        boolean interrupted = Thread.interrupted();
        long deadline = System.nanoTime() + LIMIT_NANOS;
        Set<ProcessHandle> doomed = new LinkedHashSet<>(roots);
        while (true) {
            ProcessHandle.allProcesses()
                    .filter(process -> !process.equals(ProcessHandle.current()))
                    .filter(process -> read(process, "environ").contains(mark.assignment()))
                    .forEach(doomed::add);
            doomed.removeIf(ProcessTree::hasEnded);
            if (doomed.isEmpty() || System.nanoTime() - deadline > 0) {
                break;
            }
            doomed.addAll(doomed.stream().flatMap(ProcessHandle::descendants).toList());
            doomed.forEach(ProcessHandle::destroyForcibly);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return doomed.stream().map(ProcessHandle::pid).toList();
    }

    /** Java counts a zombie as alive, and in a container nobody may ever reap it. */
    private static boolean hasEnded(ProcessHandle process) {
        return !process.isAlive() || read(process, "status").contains("\nState:\tZ");
    }

    private static String read(ProcessHandle process, String file) {
        try (InputStream in = new FileInputStream("/proc/" + process.pid() + "/" + file)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException goneOrSomebodyElses) {
            return "";
        }
    }
}
