package io.jenkins.plugins.devicebenchmark.core.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import io.jenkins.plugins.devicebenchmark.core.secret.Variable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubjectStoreTest {
    private static final String PHONE = "android-arm64-v8a";

    @TempDir
    Path folder;

    private SubjectStore store;

    @BeforeEach
    void makeStore() {
        store = new SubjectStore(folder.resolve("store"));
    }

    @Test
    void shouldGiveBackEveryPartAndStoreEqualFilesOnce() throws IOException {
        String digest = keep(whole("work"));

        Subject opened = open(digest, Map.of());

        assertThat(opened.library().orElseThrow()).hasFileName("libGL.so").hasContent("library");
        assertThat(opened.apks()).map(Files::readString).containsExactly("one", "same");
        assertThat(opened.apks()).allSatisfy(apk -> assertThat(apk).hasFileName("app.apk"));
        Path pushed = opened.files().get("data/");
        assertThat(pushed).hasFileName("assets");
        assertThat(pushed.resolve("deep/run me")).hasContent("same").isExecutable();
        assertThat(Files.isExecutable(pushed.resolve("plain"))).isFalse();
        assertThat(opened.files().get("/sdcard/empty")).isEmptyDirectory();
        assertThat(opened.variables()).isEqualTo(Map.of("a", "", "A", "${b} \"c\""));
        assertThat(opened.command()).contains("./run\nfast");
        assertThat(opened.work()).hasValue(115);
        assertThat(stored().filter(file -> file.getParent().endsWith("files"))).hasSize(3);
        assertThat(store.describe(digest))
                .contains("the GL library libGL.so; the files empty, assets; the APKs app.apk, app.apk; the variables"
                        + " A, a; a command; 115% of the work (android-arm64-v8a, 1 KiB)");
    }

    @Test
    void shouldNameASubjectByItsContentAndNotByItsPlace() throws IOException {
        String digest = keep(whole("work"));
        Subject copy = whole("elsewhere");
        assertThat(keep(copy)).isEqualTo(digest);
        assertThat(keep(open(digest, Map.of()))).isEqualTo(digest);

        assertThat(folder.resolve("elsewhere/assets/plain").toFile().setExecutable(true))
                .isTrue();
        assertThat(keep(copy)).isNotEqualTo(digest);
    }

    @Test
    void shouldStoreSecretsByNameAndFillInTheirPresentValues() throws IOException {
        Path key = write("keys/id", "private bytes");
        Subject subject = new Subject(
                Optional.empty(),
                Map.of("API_TOKEN", "t0ps3cret", "LOGIN", "x9", "URL", "https://x9:t0ps3cret@host", "USE_KEY", "1"),
                Map.of("id", key),
                List.of(),
                Optional.of("run -j1 --with p4ssw0rd+p4ssw0rd2"),
                OptionalInt.empty());
        Map<String, String> outer = Map.of("DB_PASSWORD", "p4ssw0rd", "OTHER", "p4ssw0rd2", "ID", key.toString());

        String digest = store.keep(
                subject,
                PHONE,
                Secrets.in(outer, Set.of("OTHER", "ID")).plus(Secrets.in(subject.variables(), Set.of("LOGIN"))));

        assertThat(stored())
                .singleElement()
                .satisfies(manifest -> assertThat(manifest)
                        .content()
                        .contains("API_TOKEN", "run -j1")
                        .doesNotContain("t0ps3cret", "x9", "p4ssw0rd", "keys"));
        Subject opened = open(
                digest,
                Map.of("API_TOKEN", "T", "LOGIN", "L", "USE_KEY", "0", "DB_PASSWORD", "P", "OTHER", "O", "ID", "/k"));
        assertThat(opened.variables())
                .isEqualTo(Map.of("API_TOKEN", "T", "LOGIN", "L", "URL", "https://L:T@host", "USE_KEY", "1"));
        assertThat(opened.command()).contains("run -j1 --with P+O");
        assertThat(opened.files()).isEqualTo(Map.of("id", Path.of("/k")));
        assertThatThrownBy(() -> open(digest, outer))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("needs the secret variable API_TOKEN");
    }

    @Test
    void shouldKeepATextFileWithoutItsSecretAndRefuseAProgramThatHasOne() throws IOException {
        Secrets secrets = Secrets.in(Map.of("LOGIN", "t0ps3cret"), Set.of("LOGIN"));
        Path program = Files.write(folder.resolve("app.apk"), "\u00fft0ps3cret".getBytes(StandardCharsets.ISO_8859_1));

        String digest =
                store.keep(Subject.SYSTEM.withFiles(Map.of("s", write("settings", "login=t0ps3cret"))), PHONE, secrets);

        assertThat(open(digest, Map.of("LOGIN", "rotated")).files().get("s"))
                .hasFileName("settings")
                .hasContent("login=rotated");
        assertThatThrownBy(() -> store.keep(Subject.SYSTEM.plusApks(List.of(program)), PHONE, secrets))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("app.apk has the value of the secret LOGIN");
        assertThat(stored())
                .singleElement()
                .satisfies(manifest -> assertThat(manifest).content().doesNotContain("t0ps3cret"));
    }

    @ParameterizedTest
    @CsvSource({"t0ps3cret", "onlylettersbutmanyofthem", "/no/such/file+Zm9v"})
    void shouldRefuseAnyFileThatHasASecretWhichIsKnownOnlyByItsName(String value) throws IOException {
        Secrets secrets = Secrets.in(Map.of("API_TOKEN", value), Set.of());
        List<Path> pushed = List.of(
                write("assets/settings", "token=" + value).getParent(),
                write("large", " ".repeat(300_000) + value),
                Files.write(folder.resolve("program"), ("\u00ff" + value).getBytes(StandardCharsets.ISO_8859_1)));

        for (Path path : pushed) {
            assertThatThrownBy(() -> store.keep(Subject.SYSTEM.withFiles(Map.of("p", path)), PHONE, secrets))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("has the value of the secret API_TOKEN");
        }
    }

    @Test
    void shouldKeepAFileThatMayHaveAnUnmarkedValueByChance() throws IOException {
        String text = "postgres 0123456789 " + folder;
        Secrets secrets = Secrets.in(
                Map.of("DB_PASSWORD", "postgres", "PIN_SECRET", "123456", "SECRET_DIR", folder.toString()), Set.of());

        String digest = store.keep(
                Subject.SYSTEM.withFiles(Map.of("p", write("assets/notes", text).getParent())), PHONE, secrets);

        assertThat(open(digest, Map.of()).files().get("p").resolve("notes")).hasContent(text);
    }

    @ParameterizedTest
    @CsvSource({
        "GITHUB_TOKEN,true",
        "KEY_FRAME_INTERVAL,false",
        "AUTH_MODE,false",
        "db.password,true",
        "AWS_SECRET_ACCESS_KEY,true",
        "ApiKey,true",
        "CREDS_PSW,true",
        "MAX_TOKENS,false",
        "MONKEY_SEED,false",
        "KEYFRAMES,false",
        "NIR_SKIP_PASS,false",
        "PWD,false"
    })
    void shouldTellSecretsFromSettingsByTheirNames(String name, boolean secret) {
        assertThat(new Variable(name, "long enough", false).isSecret()).isEqualTo(secret);
    }

    @Test
    void shouldNameWhatIsWrongWithASubject() throws IOException {
        Subject subject = whole("work");
        String digest = keep(subject);
        assertThatThrownBy(() -> store.open(digest, "linux-x86_64", Map.of(), folder))
                .hasMessageContaining("kept for android-arm64-v8a, and this device is linux-x86_64");
        assertRefused("../" + digest, "is not the digest");
        assertRefused(Digest.of("other"), "is missing");

        Path library = store.folder().resolve("files/" + Digest.of("library"));
        Files.writeString(library, "library and more");
        assertRefused(digest, "its file libGL.so has changed");
        Files.delete(library);
        assertRefused(digest, "its file libGL.so is missing");
        Files.writeString(store.folder().resolve(digest + ".json"), "{");
        assertRefused(digest, "its manifest has changed");
        assertThat(store.describe(digest)).isEmpty();

        keep(subject);
        assertThat(open(digest, Map.of()).library().orElseThrow()).hasContent("library");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../out", "/out", "a/../../out", "..\\\\out", "C:out", ""})
    void shouldLayNothingOutBeyondTheScratchFolder(String path) throws IOException {
        String digest = keep(Subject.SYSTEM.plusApks(List.of(write("a.apk", "one"))));
        String altered = Files.readString(store.folder().resolve(digest + ".json"))
                .replace("\"path\": \"a.apk\"", "\"path\": \"" + path + "\"");
        Files.writeString(store.folder().resolve(Digest.of(altered) + ".json"), altered);

        assertRefused(Digest.of(altered), "is not a path below a folder");
    }

    @Test
    void shouldRefuseALargeSubjectBeforeCopyingAnything() throws IOException {
        Path large = folder.resolve("large.apk");
        try (RandomAccessFile file = new RandomAccessFile(large.toFile(), "rw")) {
            file.setLength(SubjectStore.MAX_BYTES + 1L);
        }
        assertThatThrownBy(() -> keep(Subject.SYSTEM.plusApks(List.of(large))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("it has 1,025 MiB, and the limit is 1,024 MiB in 10,000 files");
        assertThat(store.folder()).doesNotExist();
    }

    @Test
    void shouldShareFilesWithANeighbourAndDeleteOnlyWhatNoSubjectNeeds() throws IOException {
        String whole = keep(whole("work"));
        String part = keep(Subject.SYSTEM.plusApks(List.of(write("b.apk", "same"))));
        SubjectStore next = new SubjectStore(folder.resolve("next")).sharingWith(store);
        next.take(whole, store::read);
        String name = "files/" + Digest.of("library");
        assertThat(Files.isSameFile(next.folder().resolve(name), store.folder().resolve(name)))
                .isTrue();
        Path foreign = Files.writeString(store.folder().resolve("notes.json"), "mine");

        store.retainOnly(Set.of(part));

        assertThat(store.holds(whole)).isFalse();
        assertThat(stored()).hasSize(3).contains(foreign);
        assertThat(open(part, Map.of()).apks().get(0)).hasContent("same");
        assertThat(next.open(whole, PHONE, Map.of(), folder.resolve("out"))
                        .library()
                        .orElseThrow())
                .hasContent("library");
    }

    private Subject whole(String place) throws IOException {
        assertThat(write(place + "/assets/deep/run me", "same").toFile().setExecutable(true))
                .isTrue();
        write(place + "/assets/plain", "same");
        return new Subject(
                Optional.of(write(place + "/libGL.so", "library")),
                Map.of("a", "", "A", "${b} \"c\""),
                Map.of(
                        "data/", folder.resolve(place + "/assets"),
                        "/sdcard/empty", Files.createDirectories(folder.resolve(place + "/empty"))),
                List.of(write(place + "/1/app.apk", "one"), write(place + "/2/app.apk", "same")),
                Optional.of("./run\nfast"),
                OptionalInt.of(115));
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private String keep(Subject subject) {
        return store.keep(subject, PHONE, Secrets.NONE);
    }

    private Subject open(String digest, Map<String, String> environment) {
        return store.open(digest, PHONE, environment, folder.resolve("scratch"));
    }

    private void assertRefused(String digest, String why) {
        assertThatThrownBy(() -> open(digest, Map.of()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(why);
    }

    private Stream<Path> stored() throws IOException {
        try (Stream<Path> all = Files.walk(store.folder())) {
            return all.filter(Files::isRegularFile).toList().stream();
        }
    }
}
