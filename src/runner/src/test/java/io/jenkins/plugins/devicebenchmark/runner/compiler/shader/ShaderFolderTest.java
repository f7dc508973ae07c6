package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShaderFolderTest {
    private static final String MAIN = "void main() {}\n";

    @TempDir
    Path folder;

    @Test
    void shouldPairFilesByTheUsualEndings() throws IOException {
        write(
                "a.vert",
                "a.frag",
                "fx/blur 2.VSH",
                "fx/blur 2.FSH",
                "c.vert.glsl",
                "c.frag.glsl",
                "d_vs.glsl",
                "d_fs.glsl");
        write("README.md", "._a.vert", ".git/x.vert", "a.vert~");

        assertThat(ShaderFolder.read(folder))
                .extracting(ShaderPair::name)
                .containsExactly("user.a", "user.c", "user.d", "user.fx.blur_2");
    }

    @Test
    void shouldReadWhatWindowsEditorsSave() throws IOException {
        Files.writeString(folder.resolve("a.vert"), "\uFEFF#version 300 es\r\n" + MAIN, StandardCharsets.UTF_16LE);
        Files.writeString(folder.resolve("a.frag"), "// caf\u00e9\r\n" + MAIN, StandardCharsets.ISO_8859_1);

        assertThat(ShaderFolder.read(folder))
                .containsExactly(new ShaderPair("user.a", "#version 300 es\n" + MAIN, "// caf\u00e9\n" + MAIN));
    }

    @ParameterizedTest
    @CsvSource({
        "a.vert b.vert b.frag, a.vert has no fragment shader",
        "a.frag, a.frag has no vertex shader",
        "a.vert a.vs a.frag, would both be the shader user.a",
        "notes.txt, holds no shaders"
    })
    void shouldSayWhatIsWrongWithAFolder(String files, String message) throws IOException {
        write(files.split(" "));

        assertThatThrownBy(() -> ShaderFolder.read(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void shouldRefuseWhatIsNotSource() throws IOException {
        write("a.vert");
        Path fragment = Files.write(folder.resolve("a.frag"), new byte[] {3, 2, 0x23, 7, 0, 0, 1, 0});
        assertThatThrownBy(() -> ShaderFolder.read(folder)).hasMessageContaining("a.frag is not text");

        Files.writeString(fragment, "// \u00a0\nvoid\u00a0main() {}");
        assertThatThrownBy(() -> ShaderFolder.read(folder)).hasMessageContaining("U+00A0 in line 2");

        Files.writeString(fragment, " \n");
        assertThatThrownBy(() -> ShaderFolder.read(folder)).hasMessageContaining("a.frag is empty");
        assertThatThrownBy(() -> ShaderFolder.read(fragment)).hasMessageContaining("is not a folder");
    }

    private void write(String... names) throws IOException {
        for (String name : names) {
            TextFiles.write(folder.resolve(name), MAIN);
        }
    }
}
