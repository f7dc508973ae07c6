package io.jenkins.plugins.devicebenchmark.runner.device.local;

import io.jenkins.plugins.devicebenchmark.runner.device.ProcessMark;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** Kills local programs with all their children. Orphans are found by their mark, where there is a {@code /proc}. */
final class ProcessTree {
    private static final String PROC = "/proc/";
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
            marked(mark).forEach(doomed::add);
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

    /**
     * This follows every command, so it reads one file of each process, where {@link ProcessHandle#allProcesses} would add
     * two. The mark is read again once the handle is made, since the id may have gone to another process in between.
     */
    private static Stream<ProcessHandle> marked(ProcessMark mark) {
        LongPredicate hasMark = pid -> read(pid, "environ").contains(mark.assignment());
        return Stream.ofNullable(new File(PROC).list())
                .flatMap(Stream::of)
                .filter(name -> Character.isDigit(name.charAt(0)))
                .mapToLong(Long::parseLong)
                .filter(hasMark)
                .mapToObj(ProcessHandle::of)
                .flatMap(Optional::stream)
                .filter(process -> !process.equals(ProcessHandle.current()) && hasMark.test(process.pid()));
    }

    /** Java counts a zombie as alive, and in a container nobody may ever reap it. */
    private static boolean hasEnded(ProcessHandle process) {
        return !process.isAlive() || read(process.pid(), "status").contains("\nState:\tZ");
    }

    private static String read(long pid, String file) {
        try (InputStream in = new FileInputStream(PROC + pid + "/" + file)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException goneOrSomebodyElses) {
            return "";
        }
    }
}
