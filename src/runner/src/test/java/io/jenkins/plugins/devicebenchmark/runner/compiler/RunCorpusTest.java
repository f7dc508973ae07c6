package io.jenkins.plugins.devicebenchmark.runner.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.program.TestGl;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Desktop GLSL, every stage and what a driver cannot run, from the command line to a real compiler. */
@Tag("slow")
class RunCorpusTest {
    private static final Path CORPUS = Path.of("src/test/resources/corpus");

    @TempDir
    Path folder;

    @Test
    void shouldMeasureWhatTheDriverCanRunAndNameTheRest() {
        Cli run = run("out", CORPUS, "valid.user.*, invalid.*.user.terrain, invalid.*.user.legacy");

        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(run.err())
                .contains("Left out: user.future needs GLSL 9.90, and the driver has")
                .contains("Left out: user.post.exotic needs GL_DEVBENCH_nothing")
                .contains("screen.vert also serves exotic.frag, fade.frag, tint.frag");
        assertThat(run.out()).contains("because they cannot run there: 2.");
        Map<String, JsonNode> series = series("out");
        assertThat(series).hasSize(10);
        assertThat(phases(series.get("terrain")))
                .containsExactly(
                        "vertex-compile",
                        "tess-control-compile",
                        "tess-evaluation-compile",
                        "geometry-compile",
                        "fragment-compile",
                        "link",
                        "specialization");
        assertThat(phases(series.get("sum"))).containsExactly("compute-compile", "link", "specialization");
        assertThat(phases(series.get("separate"))).containsExactly("fragment-compile", "link");
        assertThat(Stream.of("terrain", "legacy", "post.tint", "post.fade"))
                .map(name -> series.get(name)
                        .get("facts")
                        .find("shaders.context")
                        .map(JsonNode::text)
                        .orElse("es"))
                .containsExactly("core", "compatibility", "compatibility", "es");
    }

    @Test
    void shouldNeverPassADriverThatHasLostWhatWasApproved() {
        String cases = "valid.user.sep*, valid.user.post.fade";
        run("before", CORPUS, cases);

        Cli after =
                run("after", CORPUS, cases, "--reference", folder.resolve("before"), "--env", "TEST_GL_FAULT=no-gl");

        assertThat(after.status()).isNotZero();
        assertThat(after.err()).contains("Left out: user.separate is desktop GLSL, and no OpenGL context");
        assertThat(after.out()).containsPattern("user.separate.*: not measured.*\\R.*has a threshold but is not among");
    }

    @Test
    void shouldEndAsIncompleteWhenWhatCannotRunWasAskedForByName() {
        Cli run = run("out", CORPUS, "valid.user.future, valid.user.post.fade");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).contains("user.future needs GLSL 9.90");
    }

    @Test
    void shouldLeaveOutOnlyWhatIsBeyondALimitOfTheDriver() throws IOException {
        Path shaders = folder.resolve("shaders");
        for (int attributes : new int[] {16, 999}) {
            TextFiles.write(
                    shaders.resolve("with" + attributes + ".shader_test"),
                    "[require]\nGLSL >= 1.10\nGL_MAX_VERTEX_ATTRIBS >= " + attributes
                            + "\n[vertex shader passthrough]\n[fragment shader]\nvoid main() { gl_FragColor = vec4(0.5); }\n");
        }

        Cli run = run("out", shaders, "valid.user.*");

        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(run.err())
                .contains("Left out: user.with999 needs a GL_MAX_VERTEX_ATTRIBS of 999, and the driver has");
        assertThat(series("out")).containsOnlyKeys("with16");
    }

    @Test
    void shouldKeepAWrongFileFromTheOthers() throws IOException {
        Path shaders = folder.resolve("shaders");
        TextFiles.write(shaders.resolve("sum.comp"), TextFiles.read(CORPUS.resolve("sum.comp")));
        TextFiles.write(shaders.resolve("odd.shader_test"), "[pixel shader]\n");

        Cli all = run("all", shaders, "valid.user.*");
        Cli sound = run("sound", shaders, "valid.user.*, !*.odd");

        assertThat(all.status()).isEqualTo(3);
        assertThat(all.out()).contains("odd.shader_test, line 1");
        assertThat(series("all").get("sum").get("value").number()).isPositive();
        assertThat(sound.status()).as(sound.out()).isZero();
        assertThat(sound.err()).contains("Not asked for, and not usable", "odd.shader_test, line 1");
    }

    private static Set<String> phases(JsonNode series) {
        return series.get("runs").items().get(0).get("phases").members().keySet();
    }

    private Map<String, JsonNode> series(String out) {
        return JsonNode.parse(TextFiles.read(folder.resolve(out).resolve("results.json")), out)
                .get("series")
                .items()
                .stream()
                .collect(Collectors.toMap(
                        series -> series.get("name").text().replace("compiler.valid.user.", ""), series -> series));
    }

    private Cli run(String out, Path shaders, String cases, Object... options) {
        Stream<Object> fixed = Stream.of(
                "run",
                "compiler",
                "--device",
                "local",
                "--shaders",
                shaders,
                "--cases",
                cases,
                "--iterations",
                1,
                "--ignore-load",
                "--out",
                folder.resolve(out),
                "--lab-home",
                folder.resolve("lab"),
                "--gl-library",
                TestGl.library(),
                "--env",
                "LIBGL_ALWAYS_SOFTWARE=1");
        return Cli.run(Stream.concat(fixed, Stream.of(options)).toArray());
    }
}
