package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.Shader;
import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.ShaderType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShaderTestFileTest {
    private static final String PAIR = "[vertex shader]\nvoid main() {}\n[fragment shader]\nvoid main() {}\n";

    /** Semicolons stand for line ends. */
    private static ShaderProgram read(String text) {
        return ShaderTestFile.read("user.a", Path.of("a.shader_test"), text.replace(';', '\n'));
    }

    @Test
    void shouldReadSectionsAndGiveAVersionToThoseWithout() {
        ShaderProgram program =
                read("A title;[require];GL ES >= 3.0;GLSL ES >= 3.00;[fragment shader] ;// #version 1;f;"
                        + "[vertex shader];#version 300 es;v;[vertex data];1 2;[test];[anything]");

        assertThat(program.shaders())
                .containsExactly(
                        new Shader(ShaderType.VERTEX, "#version 300 es\nv\n"),
                        new Shader(ShaderType.FRAGMENT, "#version 300 es\n// #version 1\nf\n"));
        assertThat(program.needs())
                .isEqualTo(new Needs(List.of(Language.ES), 300, 300, List.of(), List.of(), Map.of(), false));
    }

    @Test
    void shouldGatherRequirements() {
        Needs needs = read("[require];GLSL >= 1.5 # old;GL_ARB_a;!GL_ARB_b;GL_MAX_VERTEX_ATTRIBS >= 16;SIZE 8 8;"
                        + "BindAttribLoc p 0;SSO ENABLED;" + PAIR
                        + "#extension GL_EXT_c: require;#extension GL_EXT_d : enable")
                .needs();

        assertThat(needs)
                .isEqualTo(new Needs(
                        List.of(Language.CORE, Language.COMPATIBILITY),
                        150,
                        0,
                        List.of("GL_ARB_a", "GL_EXT_c"),
                        List.of("GL_ARB_b"),
                        Map.of("GL_MAX_VERTEX_ATTRIBS", 16),
                        true));
    }

    @ParameterizedTest
    @CsvSource({
        "GLSL ES >= 1.00, ES",
        "GLSL >= 1.10, COMPATIBILITY",
        "GL >= 2.0, COMPATIBILITY",
        "GL >= 3.2;GLSL >= 1.30, COMPATIBILITY",
        "GLSL >= 1.40, CORE",
        "GL COMPAT >= 4.0;GLSL >= 4.00, COMPATIBILITY",
        "GL CORE >= 3.2;GLSL >= 1.10, CORE"
    })
    void shouldChooseTheContext(String requirements, Language first) {
        assertThat(read("[require];" + requirements + ";" + PAIR).needs().languages())
                .startsWith(first);
    }

    @Test
    void shouldLinkALoneStageAsASeparableProgram() {
        assertThat(read("[vertex shader];v").needs().separable()).isTrue();
        assertThat(read("[compute shader];c").needs().separable()).isFalse();
        assertThat(read("[require];GLSL >= 1.50;[vertex shader];v;[geometry shader];g")
                        .needs()
                        .separable())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "[require];GL_ARB_fragment_program;[fragment program];!!ARBfp1.0, ARB assembly",
        "[fragment shader spirv];OpCapability Shader, SPIR-V",
        "[require];GL < 3.0;[vertex shader];v, GL < 3.0",
        "[vertex shader];v;[shader include];/a, [shader include]",
        "[vertex shader];v;[test];link error, meant not to link"
    })
    void shouldNameWhatIsSoundAndNotMeasured(String text, String reason) {
        assertThat(read(text).obstacle()).hasValueSatisfying(obstacle -> {
            assertThat(obstacle.reason()).contains(reason);
            assertThat(obstacle.mistake()).isFalse();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [require];GLSL >= 150;[vertex shader];v  | line 2: 'GLSL >= 150' names no version
            [require];GLSL >= 1,50;[vertex shader];v | line 2: 'GLSL >= 1,50' names no version
            [vertex shader];v;[pixel shader];p       | line 3: '[pixel shader]' is no section
            [vertex shader];v;[fragment shader];     | line 3: '[fragment shader]' has no source
            [require];GLSL >= 1.10;[vertex shader];a\u00a0b | U+00A0 in line 4
            [vertex shader];v;[compute shader];c     | a compute shader beside other stages
            void main() {}                           | has no shader
            """)
    void shouldSayWhereAFileIsWrong(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("a.shader_test", message);
    }

    @Property(seed = "5", tries = 500)
    void shouldReadOrRefuseAnyText(@ForAll("scraps") String text) {
        try {
            ShaderProgram program = read(text);
            assertThat(program.shaders().isEmpty()).isEqualTo(program.obstacle().isPresent());
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageStartingWith("a.shader_test");
        }
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.of(
                        ";[require];|;[vertex shader];|;[compute shader];|;[test];|[|;|GL |GLSL |ES |>= |4.|50|#|version |!|GL_x|/*"
                                .split("\\|"))
                .list()
                .ofMaxSize(20)
                .map(words -> String.join("", words));
    }
}
