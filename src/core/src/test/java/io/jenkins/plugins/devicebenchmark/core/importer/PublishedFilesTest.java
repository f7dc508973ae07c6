package io.jenkins.plugins.devicebenchmark.core.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishedFilesTest {
    @TempDir
    private Path folder;

    /** Publishes out.json of a workspace, as it is with this text and time. */
    private Optional<String> publish(int build, String workspace, String text, long millis) throws IOException {
        Path file = Files.createDirectories(folder.resolve(workspace)).resolve("out.json");
        Files.setLastModifiedTime(Files.writeString(file, text), FileTime.fromMillis(millis));
        Path record = folder.resolve(PublishedFiles.FILE_NAME);
        PublishedFiles published = PublishedFiles.read(record);
        Optional<String> complaint = published.claim(file, "out.json", "build " + build);
        Files.writeString(record, published.text());
        return complaint;
    }

    @Test
    void shouldKnowAFileThatAnotherBuildPublishedInAnyWorkspace() throws IOException {
        assertThat(publish(1, "a", "one", 1000)).isEmpty();
        assertThat(publish(1, "a", "one", 1000)).as("the same build again").isEmpty();
        assertThat(publish(2, "b", "two", 2000)).isEmpty();

        assertThat(publish(3, "a", "one", 1000).orElseThrow()).contains("out.json", "since build 1");
        assertThat(publish(3, "a", "one", 1000).orElseThrow()).contains("since build 1");
        assertThat(publish(4, "unstashed", "two", 2000).orElseThrow()).contains("since build 2");
    }

    @Test
    void shouldTakeNewBytesOrANewTimeAsFresh() throws IOException {
        publish(1, "a", "one", 5000);

        assertThat(publish(2, "a", "one", 6000)).as("a deterministic tool").isEmpty();
        assertThat(publish(3, "a", "one", 1000)).as("a clock that is behind").isEmpty();
        assertThat(publish(4, "a", "two", 5000)).as("a pinned time").isEmpty();
    }

    @Test
    void shouldKnowALogThatIsLargerThanOtherFilesMayBe() throws IOException {
        PublishedFiles published = PublishedFiles.read(folder.resolve("none.json"));

        assertThat(published.claim(largeLog(1), "frames.csv", "build 1")).isEmpty();
        assertThat(published.claim(largeLog(1), "frames.csv", "build 2").orElseThrow())
                .contains("since build 1");
        assertThat(published.claim(largeLog(2), "frames.csv", "build 3")).isEmpty();
    }

    private Path largeLog(int excess) throws IOException {
        Path log = folder.resolve("frames.csv");
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "rw")) {
            file.setLength(TextFiles.MAX_BYTES + excess);
        }
        return Files.setLastModifiedTime(log, FileTime.fromMillis(1000));
    }

    @Test
    void shouldRefuseADamagedRecord() throws IOException {
        Path record = Files.writeString(folder.resolve(PublishedFiles.FILE_NAME), "{");

        assertThatThrownBy(() -> PublishedFiles.read(record)).hasMessageContainingAll(record.toString(), "Delete it");
    }
}
