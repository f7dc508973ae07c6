package io.jenkins.plugins.devicebenchmark.runner.lab.watch;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A device's processes at one moment, from their {@code /proc/PID/stat}. */
final class Processes {
    /** The name may itself hold spaces and parentheses. The fields are those of proc(5). */
    private static final Pattern LINE = Pattern.compile(
            "(?<id>\\d{1,9}) \\((?<name>.*)\\) \\S (?<parent>\\d{1,9})(?: \\S+){4} (?<flags>\\d{1,18})(?: \\S+){4}"
                    + " (?<user>\\d{1,15}) (?<system>\\d{1,15}) (?<childUser>\\d{1,15}) (?<childSystem>\\d{1,15})"
                    + "(?: \\S+){4} (?<started>\\d{1,18})(?: [^)]*)?");

    private static final long KERNEL_THREAD = 0x0020_0000;

    private final Map<Integer, Entry> byId = new HashMap<>();

    /**
     * @param started tells it from an earlier process with the same id
     * @param ticks the processor time of all its threads, in hundredths of a second
     * @param childTicks that of the descendants which have ended and been waited for
     */
    record Entry(int id, String name, int parent, boolean kernel, long started, long ticks, long childTicks) {
        long allTicks() {
            return ticks + childTicks;
        }
    }

    Processes(List<String> lines) {
        lines.stream()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(Processes::entry)
                .forEach(entry -> byId.put(entry.id(), entry));
    }

    private static Entry entry(Matcher line) {
        return new Entry(
                Integer.parseInt(line.group("id")),
                line.group("name"),
                Integer.parseInt(line.group("parent")),
                (number(line, "flags") & KERNEL_THREAD) != 0,
                number(line, "started"),
                number(line, "user") + number(line, "system"),
                number(line, "childUser") + number(line, "childSystem"));
    }

    private static long number(Matcher line, String field) {
        return Long.parseLong(line.group(field));
    }

    Collection<Entry> all() {
        return byId.values();
    }

    Optional<Entry> find(int id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** The state at this moment of a process that was seen at another. */
    Optional<Entry> same(Entry other) {
        return find(other.id()).filter(entry -> entry.started() == other.started());
    }

    /** The process, its parent, and so on. The files are not read in one instant, so a reused id could close a loop. */
    Stream<Entry> lineage(Entry entry) {
        return Stream.iterate(entry, Objects::nonNull, child -> byId.get(child.parent()))
                .limit(byId.size());
    }
}
