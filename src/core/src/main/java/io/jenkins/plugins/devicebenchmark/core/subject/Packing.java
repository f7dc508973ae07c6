package io.jenkins.plugins.devicebenchmark.core.subject;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A subject whose files are on this host, as a store that holds it alone. */
final class Packing implements SubjectStore.Source {
    private final Secrets secrets;
    private final Map<Path, List<Path>> filesBelow = new HashMap<>();
    private final Map<String, Path> fileByName = new HashMap<>();
    private final byte[] manifest;

    /** @throws InputException if it is too large, which is found before any file is read, or cannot be read */
    Packing(Subject subject, String platform, Secrets secrets) {
        this.secrets = secrets;
        List<Path> all = Stream.of(
                        subject.library().stream(), subject.files().values().stream(), subject.apks().stream())
                .flatMap(paths -> paths)
                .filter(path -> secretOf(path).isEmpty())
                .flatMap(path -> filesBelow.computeIfAbsent(path, Packing::list).stream())
                .toList();
        SubjectStore.requireWithinLimits(
                all.size(),
                all.stream().mapToLong(file -> file.toFile().length()).sum());
        Map<String, Template> variables = new TreeMap<>();
        subject.variables()
                .forEach((name, value) -> variables.put(
                        name, secrets.includes(name, value) ? Template.ofSecret(name) : secrets.template(value)));
        Manifest made = new Manifest(
                platform,
                subject.library().map(this::item),
                variables,
                subject.files().entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, file -> item(file.getValue()))),
                subject.apks().stream().map(this::item).toList(),
                subject.command().map(secrets::template),
                subject.work());
        manifest = ManifestJson.write(made).getBytes(StandardCharsets.UTF_8);
    }

    String digest() {
        return Digest.of(manifest);
    }

    @Override
    public InputStream read(String name) throws IOException {
        return fileByName.containsKey(name)
                ? Files.newInputStream(fileByName.get(name))
                : new ByteArrayInputStream(manifest);
    }

    private Optional<String> secretOf(Path path) {
        return secrets.declaredNameOf(path.toString());
    }

    /** Follows links, as pushing does. */
    private static List<Path> list(Path path) {
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(Files::isRegularFile)
                    .limit(SubjectStore.MAX_FILES + 1L)
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(
                    path + " cannot be kept with the subject (" + e + "). Check its path, permissions and links.", e);
        }
    }

    private Manifest.Item item(Path path) {
        Optional<String> secret = secretOf(path);
        if (secret.isPresent()) {
            return new Manifest.SecretFile(secret.get());
        }
        String name = String.valueOf(path.toAbsolutePath().normalize().getFileName());
        try {
            return new Manifest.Copy(
                    name,
                    filesBelow.get(path).stream()
                            .map(file -> content(Path.of(name).resolve(path.relativize(file)), file))
                            .toList());
        } catch (IllegalArgumentException e) {
            throw new InputException(path + " cannot be kept with the subject: " + e.getMessage() + ". Rename it.", e);
        }
    }

    private Manifest.Content content(Path place, Path file) {
        Manifest.Content content = new Manifest.Content(
                place.toString().replace(place.getFileSystem().getSeparator(), "/"),
                Digest.of(file),
                (int) file.toFile().length(),
                Files.isExecutable(file));
        fileByName.put(KeptSubject.fileName(content), file);
        return content;
    }
}
