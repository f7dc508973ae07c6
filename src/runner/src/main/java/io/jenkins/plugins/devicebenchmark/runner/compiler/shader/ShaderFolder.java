package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.StrayCharacters;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the user's own shaders: pairs of files that differ only in their ending, in a folder and those below it. */
public final class ShaderFolder {
    /** What their names start with. */
    public static final String FAMILY = "user";

    private static final Pattern FILE = Pattern.compile(
            "(?i)(.+?)(?:[._-](vert|vertex|vs|frag|fragment|fs)\\.(?:glsl|essl)|\\.(vert|vsh?|frag|fsh?))");
    private static final String LAYOUT =
            "Name each pair NAME.vert and NAME.frag (or .vs and .fs, .vsh and .fsh, .vert.glsl and .frag.glsl).";

    private final Path folder;
    private final Map<String, Path> vertexFiles = new TreeMap<>();
    private final Map<String, Path> fragmentFiles = new TreeMap<>();

    private ShaderFolder(Path folder) {
        this.folder = folder;
    }

    /** @throws InputException if there is no pair, or a file is unreadable, has no partner or shares its name */
    public static List<ShaderPair> read(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new InputException(folder + " is not a folder. Give the folder that holds the shaders.");
        }
        ShaderFolder found = new ShaderFolder(folder);
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            files.filter(file -> !Files.isDirectory(file)).sorted().forEach(found::add);
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(
                    folder + " cannot be read (" + e.getMessage() + "). Check its permissions and links.", e);
        }
        return found.pairs();
    }

    private void add(Path file) {
        List<String> parts = new ArrayList<>();
        folder.relativize(file).forEach(part -> parts.add(part.toString()));
        Matcher matcher = FILE.matcher(String.join(".", parts));
        // Hidden files are editors' copies and macOS's resource forks.
        if (!matcher.matches() || parts.stream().anyMatch(part -> part.startsWith("."))) {
            return;
        }
        String ending = Objects.requireNonNullElse(matcher.group(2), matcher.group(3));
        // Commas separate globs, and stars and question marks are part of them.
        String name = FAMILY + "." + matcher.group(1).replaceAll("[\\s,*?\\p{Cntrl}]", "_");
        Path other = (ending.regionMatches(true, 0, "v", 0, 1) ? vertexFiles : fragmentFiles).put(name, file);
        if (other != null) {
            throw new InputException(other + " and " + file + " would both be the shader " + name + ". Rename one.");
        }
    }

    private List<ShaderPair> pairs() {
        requirePartners(vertexFiles, fragmentFiles, "fragment");
        requirePartners(fragmentFiles, vertexFiles, "vertex");
        if (vertexFiles.isEmpty()) {
            throw new InputException(folder + " holds no shaders. " + LAYOUT);
        }
        return vertexFiles.entrySet().stream()
                .map(entry ->
                        new ShaderPair(entry.getKey(), text(entry.getValue()), text(fragmentFiles.get(entry.getKey()))))
                .toList();
    }

    private static void requirePartners(Map<String, Path> files, Map<String, Path> partners, String stage) {
        files.forEach((name, file) -> {
            if (!partners.containsKey(name)) {
                throw new InputException(file + " has no " + stage + " shader beside it. " + LAYOUT);
            }
        });
    }

    /** GLSL is ASCII outside its comments, so it does not matter which legacy encoding a file is in. */
    private static String text(Path file) {
        String text = TextFiles.decodeLoosely(TextFiles.readBytes(file))
                .filter(decoded -> decoded.indexOf('\0') < 0)
                .orElseThrow(() -> new InputException(file + " is not text. It must hold GLSL ES source."))
                .replaceAll("\r\n?", "\n");
        if (text.isBlank()) {
            throw new InputException(file + " is empty. It must hold GLSL ES source.");
        }
        StrayCharacters.first(text).ifPresent(stray -> {
            throw new InputException(file + " has the character " + stray
                    + ", and GLSL allows only ASCII outside comments. Remove it or type it again.");
        });
        return text;
    }
}
