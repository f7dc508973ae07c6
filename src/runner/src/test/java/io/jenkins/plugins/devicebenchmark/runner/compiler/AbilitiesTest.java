package io.jenkins.plugins.devicebenchmark.runner.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.runner.compiler.shader.ShaderFolder;
import io.jenkins.plugins.devicebenchmark.runner.compiler.shader.ShaderProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drivers that have less than Mesa's, by the version strings that the specifications prescribe. */
class AbilitiesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OpenGL ES 3.1 v1.r26 | OpenGL ES GLSL ES 3.10 | GL_EXT_geometry_shader | GLSL ES >= 3.10 | geometry |
            OpenGL ES 3.1 v1.r26 | OpenGL ES GLSL ES 3.10 | GL_x | GLSL ES >= 3.10 | geometry | needs geometry shaders
            OpenGL ES 3.0 V@95   | OpenGL ES GLSL ES 3.00 | GL_x | GLSL ES >= 3.10 | compute  | needs GLSL ES 3.10, and the driver has 3.00
            OpenGL ES 3.0 V@95   | OpenGL ES GLSL ES 3.00 | GL_x | GLSL ES >= 3.00 | vertex   | needs separable programs
            3.3.0 Layer          | 3.30                   | GL_x | GLSL ES >= 3.10 | compute  | the driver has 3.00
            4.6.0 Vendor 535.1   | 4.60 Vendor            | GL_x | GLSL ES >= 3.10 | compute  |
            4.2 (Core Profile)   | 4.20                   | GL_x | GLSL >= 4.20    | compute  | needs compute shaders
            4.2 (Core Profile)   | 4.20                   | GL_x | GL CORE >= 4.3  | compute  | needs OpenGL 4.3, and the driver has 4.2
            4.5 (Core Profile)   | 4.50                   | GL_x | !GL_x           | compute  | is for drivers without GL_x
            4.5 (Core Profile)   | 4.50                   | GL_x | GL_MAX_VERTEX_ATTRIBS >= 16   | vertex |
            4.5 (Core Profile)   | 4.50                   | GL_x | GL_MAX_VERTEX_ATTRIBS>=17     | vertex | needs a GL_MAX_VERTEX_ATTRIBS of 17, and the driver has 16
            4.5 (Core Profile)   | 4.50                   | GL_x | INT GL_MAX_VERTEX_ATTRIBS > 16 | vertex | of 17, and the driver has 16
            4.5 (Core Profile)   | 4.50                   | GL_x | INT GL_MAX_SAMPLES >= 64      | vertex |
            """)
    void shouldSayWhatADriverLacks(
            String version, String glsl, String extension, String requirement, String stage, String lack)
            throws IOException {
        TextFiles.write(
                folder.resolve("a.shader_test"),
                "[require]\n" + requirement + "\n[" + stage + " shader]\nvoid main() {}");
        ShaderProgram program = ShaderFolder.read(folder).programs().get(0);
        Abilities abilities = new Abilities(program.needs().languages().get(0));

        abilities.accept(JsonNode.parse(
                "{\"type\":\"gl\",\"version\":\"" + version + "\",\"shadingLanguage\":\"" + glsl + "\"}", "gl"));
        abilities.accept(JsonNode.parse("{\"type\":\"extension\",\"name\":\"" + extension + "\"}", "extension"));
        abilities.accept(
                JsonNode.parse("{\"type\":\"limit\",\"name\":\"GL_MAX_VERTEX_ATTRIBS\",\"value\":16}", "limit"));

        assertThat(abilities.lack(program).orElse("nothing")).contains(Objects.requireNonNullElse(lack, "nothing"));
    }
}
