package io.jenkins.plugins.devicebenchmark.core.subject;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * A folder of subjects, each named by the digest of its manifest, and of their files, each named by the digest of its
 * content. A manifest is written after its files, and whatever is read is verified.
 */
public final class SubjectStore {
    public static final int MAX_BYTES = 1 << 30;
    public static final int MAX_FILES = 10_000;

    private static final String REMEDY = " Approve a build that kept its subject.";

    private final Path folder;

    /** A store that may be on another machine. */
    @FunctionalInterface
    public interface Source {
        /** @param name a path below the store's folder, with slashes */
        InputStream read(String name) throws IOException;
    }

    public SubjectStore(Path folder) {
        this.folder = folder;
    }

    public Path folder() {
        return folder;
    }

    /** As {@link #keep(Subject, String, Set, Map)}, in this process's environment. */
    public String keep(Subject subject, String platform, Set<String> secretNames) {
        return keep(subject, platform, secretNames, System.getenv());
    }

    /**
     * @param secretNames variables that are secrets besides those that {@link Secrets#looksSecret look like it}
     * @param environment has the values of the secrets that are not among the subject's own variables
     * @return the subject's digest
     * @throws InputException if it is too large, or cannot be read or written
     */
    public String keep(Subject subject, String platform, Set<String> secretNames, Map<String, String> environment) {
        Map<String, String> known = new HashMap<>(environment);
        known.putAll(subject.variables());
        Packing packing = new Packing(subject, platform, new Secrets(secretNames, known));
        String text = ManifestJson.write(packing.manifest());
        String digest = Digest.of(text);
        try {
            for (Manifest.Content content : packing.manifest().contents()) {
                put(digest, content, name -> Files.newInputStream(packing.fileOf(content)));
            }
            TextFiles.write(folder.resolve(manifestName(digest)), text);
        } catch (IOException e) {
            throw new InputException(
                    "The subject cannot be kept in " + folder + " (" + e + "). Check the free space there.", e);
        }
        return digest;
    }

    /**
     * Lays a subject's files out below {@code scratch}, under their own names.
     *
     * @param environment has the values of its secrets: the process's variables, and over them the candidate's
     * @throws InputException if it is missing, damaged or for another platform, or lacks a secret
     */
    public Subject open(String digest, String platform, Map<String, String> environment, Path scratch) {
        try {
            Manifest manifest = parse(digest, manifestBytes(digest, this::read));
            if (!manifest.platform().equals(platform)) {
                throw new InputException(title(digest) + " was kept for " + manifest.platform()
                        + ", and this device is " + platform + ". Approve a build that ran on such a device.");
            }
            return new Unpacking(this, digest, environment, scratch).of(manifest);
        } catch (IOException e) {
            throw new InputException(
                    title(digest) + " cannot be laid out in " + scratch + " (" + e + "). Check the free space there.",
                    e);
        }
    }

    /**
     * Copies a subject in from another store, without the files that are here already.
     *
     * @throws InputException if it is missing, damaged or too large there
     */
    public void take(String digest, Source source) throws IOException {
        byte[] bytes = manifestBytes(digest, source);
        for (Manifest.Content content : parse(digest, bytes).contents()) {
            put(digest, content, source);
        }
        TextFiles.write(folder.resolve(manifestName(digest)), bytes);
    }

    /** This store as a {@link Source}. */
    public InputStream read(String name) throws IOException {
        return Files.newInputStream(folder.resolve(name));
    }

    private void put(String digest, Manifest.Content content, Source source) throws IOException {
        Path file = folder.resolve(fileName(content));
        if (!Files.isRegularFile(file) || !Digest.of(file).equals(content.digest())) {
            copy(digest, content, source, file);
        }
    }

    /** The target is replaced only by the right content, and no more is read than the manifest says. */
    static void copy(String digest, Manifest.Content content, Source source, Path target) throws IOException {
        TextFiles.write(target, out -> {
            try (InputStream in = source.read(fileName(content))) {
                if (!Digest.copying(in, out, content.bytes() + 1L).equals(content.digest())) {
                    throw damaged(digest, "its file " + content.path() + " has changed");
                }
            } catch (NoSuchFileException e) {
                throw new InputException(
                        title(digest) + " is damaged: its file " + content.path() + " is missing." + REMEDY, e);
            }
        });
    }

    private static byte[] manifestBytes(String digest, Source source) throws IOException {
        if (!Digest.isOne(digest)) {
            throw new InputException("'" + digest + "' is not the digest of a subject." + REMEDY);
        }
        try (InputStream in = source.read(manifestName(digest))) {
            byte[] bytes = TextFiles.readBytes(in, title(digest));
            if (!Digest.of(bytes).equals(digest)) {
                throw damaged(digest, "its manifest has changed");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new InputException(title(digest) + " is missing." + REMEDY, e);
        }
    }

    private static Manifest parse(String digest, byte[] bytes) {
        Manifest manifest = ManifestJson.read(JsonNode.parse(TextFiles.decode(bytes, title(digest)), title(digest)));
        List<Manifest.Content> contents = manifest.contents();
        requireWithinLimits(
                contents.size(),
                contents.stream().mapToLong(Manifest.Content::bytes).sum());
        return manifest;
    }

    static void requireWithinLimits(int files, long bytes) {
        if (files > MAX_FILES || bytes > MAX_BYTES) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "The subject is too large to keep: it has %s, and the limit is %,d MiB in %,d files. Push only"
                            + " what is under test, or name the control's files instead of keeping the subject.",
                    files > MAX_FILES ? "too many files" : (bytes + (1 << 20) - 1 >> 20) + " MiB",
                    MAX_BYTES >> 20,
                    MAX_FILES));
        }
    }

    static String title(String digest) {
        return "The subject " + digest.substring(0, 12);
    }

    private static InputException damaged(String digest, String how) {
        return new InputException(title(digest) + " is damaged: " + how + "." + REMEDY);
    }

    private static String manifestName(String digest) {
        return digest + ".json";
    }

    private static String fileName(Manifest.Content content) {
        return "files/" + content.digest();
    }
}
