package io.jenkins.plugins.devicebenchmark.core.model;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The thing under test: whatever can be swapped within a lease. Its paths are on the host.
 *
 * @param library takes every EGL and GL call, instead of the system's driver
 * @param files each file to push, by its place on the device, which is below our folder there unless it is absolute
 * @param apks in the order in which they are installed
 * @param command the workload, if it is the user's
 * @param work the weight of a built-in workload, in percent
 */
public record Subject(
        Optional<Path> library,
        Map<String, String> variables,
        Map<String, Path> files,
        List<Path> apks,
        Optional<String> command,
        OptionalInt work) {
    /** The device as it is. */
    public static final Subject SYSTEM =
            new Subject(Optional.empty(), Map.of(), Map.of(), List.of(), Optional.empty(), OptionalInt.empty());

    public Subject {
        variables = Collections.unmodifiableMap(new TreeMap<>(variables));
        files = Collections.unmodifiableMap(new TreeMap<>(files));
        apks = List.copyOf(apks);
    }

    public Subject withFiles(Map<String, Path> others) {
        return new Subject(library, variables, others, apks, command, work);
    }

    /** With APKs that are installed after its own. */
    public Subject plusApks(List<Path> more) {
        List<Path> all = Stream.concat(apks.stream(), more.stream()).distinct().toList();
        return new Subject(library, variables, files, all, command, work);
    }

    public Subject withWorkload(Optional<String> otherCommand, OptionalInt otherWork) {
        return new Subject(library, variables, files, apks, otherCommand, otherWork);
    }

    /** This subject with whatever the other has in its place: a variable by its name, and a file by its place. */
    public Subject replacing(Subject parts) {
        Map<String, String> allVariables = new TreeMap<>(variables);
        allVariables.putAll(parts.variables);
        Map<String, Path> allFiles = new TreeMap<>(files);
        allFiles.putAll(parts.files);
        return new Subject(
                parts.library.or(() -> library),
                allVariables,
                allFiles,
                parts.apks.isEmpty() ? apks : parts.apks,
                parts.command.or(() -> command),
                parts.work.isPresent() ? parts.work : work);
    }
}
