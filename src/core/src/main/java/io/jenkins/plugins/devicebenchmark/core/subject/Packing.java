package io.jenkins.plugins.devicebenchmark.core.subject;

import io.jenkins.plugins.devicebenchmark.core.format.BusyFiles;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import io.jenkins.plugins.devicebenchmark.core.secret.Template;
import io.jenkins.plugins.devicebenchmark.core.secret.Variable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A subject whose files are on this host, as a store that holds it alone. */
final class Packing implements SubjectStore.Source {
    private static final int LARGEST_TEXT_BYTES = 256 << 10;

    private final Secrets secrets;
    private final Secrets unmistakable;
    private final Map<Path, List<Path>> filesBelow = new HashMap<>();
    private final Map<String, Path> fileByName = new HashMap<>();
    private final byte[] manifest;

    /** @throws InputException if it is too large, which is found before any file is read, or cannot be read */
    Packing(Subject subject, String platform, Secrets secrets) {
        this.secrets = secrets;
        unmistakable = new Secrets(
                secrets.all().stream().filter(Variable::isUnmistakable).toList());
        List<Path> all = Stream.of(
                        subject.library().stream(), subject.files().values().stream(), subject.apks().stream())
                .flatMap(paths -> paths)
                .filter(path -> secrets.naming(path).isEmpty())
                .flatMap(path -> filesBelow.computeIfAbsent(path, Packing::list).stream())
                .toList();
        SubjectStore.requireWithinLimits(
                all.size(),
                all.stream().mapToLong(file -> file.toFile().length()).sum());
        Map<String, Template> variables = new TreeMap<>();
        subject.variables().forEach((name, value) -> variables.put(name, secrets.template(name, value)));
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

    /** A small text file, such as a script or a file of settings, if it has secrets in it. */
    private Optional<Template> textWithSecrets(Path path) {
        if (secrets.isEmpty() || !Files.isRegularFile(path) || path.toFile().length() > LARGEST_TEXT_BYTES) {
            return Optional.empty();
        }
        byte[] bytes = TextFiles.readBytes(path);
        String text = new String(bytes, StandardCharsets.UTF_8);
        return Optional.of(secrets.templateOfFile(text))
                .filter(template -> !template.names().isEmpty())
                .filter(template -> Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8)));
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
        Optional<String> secret = secrets.naming(path);
        if (secret.isPresent()) {
            return new Manifest.SecretFile(secret.get());
        }
        String name = String.valueOf(path.toAbsolutePath().normalize().getFileName());
        try {
            Optional<Template> text = textWithSecrets(path);
            if (text.isPresent()) {
                return new Manifest.Text(name, text.get(), isProgram(path));
            }
            return new Manifest.Copy(
                    name,
                    filesBelow.get(path).stream()
                            .map(file -> content(Path.of(name).resolve(path.relativize(file)), file))
                            .toList());
        } catch (IllegalArgumentException e) {
            throw new InputException(path + " cannot be kept with the subject: " + e.getMessage() + ". Rename it.", e);
        }
    }

    /** A secret that cannot be taken out would reach the ledger. */
    private void requireNoSecret(Path file) {
        try {
            unmistakable.foundIn(file).ifPresent(name -> {
                throw new InputException(file + " has the value of the secret " + name
                        + " in it, so the subject cannot be kept. Give the program its secret in a variable, or in a small text file"
                        + " that is pushed by itself. If " + name + " is no secret, rename or unset it for this step.");
            });
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
    }

    /** On Windows the answer would depend on the rights that a folder hands down, and so would the subject's digest. */
    private static boolean isProgram(Path file) {
        return BusyFiles.ON_WINDOWS || Files.isExecutable(file);
    }

    private Manifest.Content content(Path place, Path file) {
        requireNoSecret(file);
        Manifest.Content content = new Manifest.Content(
                place.toString().replace(place.getFileSystem().getSeparator(), "/"),
                Digest.of(file),
                (int) file.toFile().length(),
                isProgram(file));
        fileByName.put(KeptSubject.fileName(content), file);
        return content;
    }
}
