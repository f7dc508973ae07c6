package io.jenkins.plugins.devicebenchmark.runner.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Drawing;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.program.TestGl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What llvmpipe draws when it is told to skip work, and what real commands load.
 *
 * <p>Of the ten LP_PERF switches in Mesa 22.3.6, the specification alone catches no_blend (in fill-rate, texturing and
 * playback), and texmem and no_tex (in texturing and playback). It takes an approved picture or a control to catch
 * no_linear (in texturing and playback), and no_mipmap and no_mip_linear (in texturing). The other four change no picture:
 * no scene has the tests that no_depth and no_alphatest skip, and no_rast_linear and no_shade concern only fast paths.
 * no_tex acts when a shader is compiled, so it needs MESA_SHADER_CACHE_DISABLE=true.
 */
@Tag("slow")
class InspectionTest {
    private static final String NO_BLEND = "--scene fill-rate --env LP_PERF=no_blend";

    @TempDir
    private Path folder;

    @BeforeEach
    void needMesa() {
        TestGl.assumeMesa();
    }

    private Measured run(String words, Object... more) throws IOException {
        List<Object> line =
                new ArrayList<>(List.of((words + " --env LIBGL_ALWAYS_SOFTWARE=1 --ignore-load").split(" ")));
        line.addAll(List.of(more));
        return Measured.run(folder, line.toArray());
    }

    private Measured rate(String words, Object... more) throws IOException {
        return run("unit-rate --duration 0.4 " + words, more);
    }

    private Measured through(String command) throws IOException {
        return rate("--name own", "--gl-library", TestGl.library(), "--command", command);
    }

    private Path save(String name, Measured measured) throws IOException {
        return Files.writeString(folder.resolve(name), ResultsJson.write(Results.of(List.of(measured.series()))));
    }

    @Test
    void shouldNotPassADriverThatSkipsBlendingUntilItsPictureIsApproved() throws IOException {
        Path store = folder.resolve("store");
        Cli.run("approve", save("good.json", rate("--scene fill-rate")), "--store", store, "--reason", "Good");

        Measured cheap = rate(NO_BLEND, "--reference", store);

        assertThat(cheap.cli().status()).as(cheap.cli().out()).isEqualTo(3);
        assertThat(cheap.cli().out()).contains("another picture", "specification");
        Path results = save("cheap.json", cheap);
        Cli.run("report", results, "--reference", store, "--out", folder.resolve("report.html"));
        assertThat(folder.resolve("report.html")).content().contains("<figcaption>Approved<", "<figcaption>Test<");
        Cli.run("approve", save("again.json", rate(NO_BLEND + " --work 400")), "--store", store, "--reason", "Meant");
        assertThat(Cli.run("judge", results, "--reference", store).out())
                .contains("threshold")
                .doesNotContain("picture");
    }

    @Test
    void shouldKeepOnePictureForEachSideOfPairs() throws IOException {
        Measured paired = rate(
                "--scene texturing --env LP_PERF=no_linear --control-env LP_PERF=no_depth --pair-budget 1 --rerun-budget 0");

        assertThat(paired.cli().status()).isEqualTo(3);
        assertThat(paired.cli().out()).contains("another picture than the control");
        Control control = paired.series().control().orElseThrow();
        assertThat(Drawing.in(control.runs())).hasSize(1);
        assertThat(control.pairs())
                .isNotEmpty()
                .allMatch(pair -> pair.candidate().drawing().isEmpty());
    }

    @Test
    void shouldRefusePlaybackWithoutTexturesWhenNothingIsApproved() throws IOException {
        Measured played = run(
                "system-load --workload playback --work 10 --rounds 1 --duration 0.5 --min-idle 0 --env LP_PERF=texmem");

        assertThat(played.cli().status()).isEqualTo(3);
        assertThat(played.cli().out()).contains("specification rules out");
    }

    @Test
    void shouldAcceptACopyOfTheNamedLibraryInAChild() throws IOException {
        Path copy = Files.copy(TestGl.library(), folder.resolve("copy.so"));

        Measured run = through("LD_PRELOAD=" + copy + " yes | cat");

        assertThat(run.value()).isPositive();
        assertThat(run.series().facts())
                .containsEntry("gl.loaded", copy.toRealPath().toString())
                .containsKey("gl.factsFrom");
    }

    @Test
    void shouldNotMeasureACommandThatDidNotLoadTheNamedLibrary() throws IOException {
        assertThat(through("/bin/true; LD_PRELOAD=libEGL.so.1 yes").problem(Problem.Cause.ERROR))
                .contains("did not load the GL library libtest_gl.so", "/libEGL.so.1");
        assertThat(run(
                                "system-load --rounds 1 --duration 0.2 --min-idle 0",
                                "--gl-library",
                                TestGl.library(),
                                "--command",
                                "sleep 99")
                        .problem(Problem.Cause.ERROR))
                .contains("It loaded no GL library");
    }

    @Test
    void shouldWatchACommandThatEndsWhileItWarmsUp() throws IOException {
        String timed = "command --iterations 1";
        Path copy = Files.copy(TestGl.library(), folder.resolve("copy.so"));

        assertThat(run(timed, "--gl-library", copy, "--command", "LD_PRELOAD=libEGL.so.1 sleep 1")
                        .problem(Problem.Cause.ERROR))
                .contains("did not load the GL library copy.so");
        assertThat(run(timed, "--gl-library", copy, "--command", "LD_PRELOAD=" + copy + " sleep 1")
                        .series()
                        .facts()
                        .get("gl.loaded"))
                .endsWith("copy.so");
    }

    @Test
    void shouldSayWhenItIsNotKnown() throws IOException {
        Measured run = through("/bin/true; yes");

        assertThat(run.value()).isPositive();
        assertThat(run.series().facts().get("gl.loaded")).startsWith("not known");
        assertThat(run.cli().err()).contains("It is not known whether");
    }
}
