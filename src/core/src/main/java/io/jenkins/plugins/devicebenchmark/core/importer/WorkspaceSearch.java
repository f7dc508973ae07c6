package io.jenkins.plugins.devicebenchmark.core.importer;

import io.jenkins.plugins.devicebenchmark.core.format.Limits;
import io.jenkins.plugins.devicebenchmark.core.model.Glob;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds files by patterns in Ant's style, such as {@code **}{@code /*-benchmarkData.json}, and never leaves its folder.
 * A link is followed only where a name or {@code *} matches it, and only to a place within the folder.
 */
public final class WorkspaceSearch {
    private static final String ANY_DEPTH = "**";
    private static final Set<String> VERSION_CONTROL = Set.of(".git", ".hg", ".svn");
    private static final Pattern OUTSIDE = Pattern.compile("^/|^[A-Za-z]:|(^|/)\\.\\.(/|$)");

    private final Path root;
    private final ImportBatch batch;
    private final Map<String, Path> found = new TreeMap<>(FolderContents.NAME_ORDER);
    private final Set<Path> taken = new HashSet<>();
    private final Set<Step> visited = new HashSet<>();
    private final Deque<Map.Entry<String, Step>> pending = new ArrayDeque<>();
    private boolean matched;

    /** @param segment how many of the pattern's segments lead to this place */
    private record Step(Path real, int segment) {}

    private WorkspaceSearch(Path root, ImportBatch batch) {
        this.root = root;
        this.batch = batch;
    }

    /** @throws InputException if there is no pattern, or one leads out of the folder */
    public static List<String> split(String patterns) {
        List<String> all = ImportOptions.commaSeparated(patterns.replace('\\', '/'));
        if (all.isEmpty()
                || all.stream().anyMatch(pattern -> OUTSIDE.matcher(pattern).find())) {
            throw new InputException("'" + patterns + "' must be patterns of files within the workspace, such as"
                    + " **/*-benchmarkData.json: relative, without '..', and separated by commas.");
        }
        return all;
    }

    /**
     * Each file once, by its path from the folder, in the order of those paths.
     *
     * @param batch is told of each pattern that matches nothing, and of each link that leads outside
     */
    public static Map<String, Path> find(Path folder, String patterns, ImportBatch batch) throws IOException {
        WorkspaceSearch search = new WorkspaceSearch(Files.exists(folder) ? folder.toRealPath() : folder, batch);
        for (String pattern : split(patterns)) {
            try {
                if (!search.walk(pattern)) {
                    batch.fail(
                            pattern,
                            "No file in the workspace matches '" + pattern
                                    + "'. Check the pattern, its letter case, and that the benchmarks ran.");
                }
            } catch (InputException e) {
                batch.fail(pattern, e.getMessage());
                return Map.of();
            }
        }
        return new LinkedHashMap<>(search.found);
    }

    private boolean walk(String pattern) throws IOException {
        List<String> segments = Stream.of((pattern.endsWith("/") ? pattern + ANY_DEPTH : pattern).split("/"))
                .filter(segment -> !segment.isEmpty() && !".".equals(segment))
                .toList();
        matched = false;
        visited.clear();
        pending.add(Map.entry("", new Step(root, 0)));
        while (!pending.isEmpty()) {
            String path = pending.peek().getKey();
            Step step = pending.remove().getValue();
            if (step.segment == segments.size()) {
                take(path, step.real, pattern);
            } else if (Files.isDirectory(step.real) && visited.add(step)) {
                enter(path, step, segments);
            }
        }
        return matched;
    }

    private void enter(String path, Step step, List<String> segments) throws IOException {
        String segment = segments.get(step.segment);
        boolean anyDepth = ANY_DEPTH.equals(segment);
        boolean last = step.segment == segments.size() - 1;
        if (anyDepth) {
            pending.add(Map.entry(path, new Step(step.real, step.segment + 1)));
        }
        Glob names = new Glob(segment);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(step.real)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                String inner = path.isEmpty() ? name : path + "/" + name;
                if (anyDepth && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    if (!VERSION_CONTROL.contains(name)) {
                        follow(inner, entry, step.segment, false);
                    }
                } else if (anyDepth ? last : names.matches(name)) {
                    follow(inner, entry, step.segment + 1, last || segment.equals(name));
                }
            }
        } catch (AccessDeniedException | NoSuchFileException e) {
            batch.note(path + ": this folder cannot be searched (" + e + ").");
        }
    }

    /**
     * Folders are resolved too, since a junction of Windows passes for one.
     *
     * @param meant whether the user must have meant this entry, rather than a wildcard on the way having met it
     */
    private void follow(String path, Path entry, int segment, boolean meant) throws IOException {
        if (!Files.exists(entry)) {
            return;
        }
        Path real = entry.toRealPath();
        if (real.startsWith(root)) {
            pending.add(Map.entry(path, new Step(real, segment)));
        } else if (meant) {
            matched = true;
            batch.fail(
                    path,
                    path + " is a link that leads out of the workspace, so it is not read. Copy the results"
                            + " into the workspace, or narrow the pattern.");
        }
    }

    /** Reading a pipe or a device might never end. */
    private void take(String path, Path real, String pattern) {
        if (Files.isRegularFile(real)) {
            matched = true;
            if (taken.add(real)) {
                found.put(path, real);
                Limits.FILES.check(found.size(), "The pattern '" + pattern + "'");
            }
        }
    }
}
