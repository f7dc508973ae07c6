package io.jenkins.plugins.devicebenchmark.runner.cli;

import io.jenkins.plugins.devicebenchmark.core.archive.Archive;
import io.jenkins.plugins.devicebenchmark.core.conformance.ConformanceRun;
import io.jenkins.plugins.devicebenchmark.core.conformance.LoggedRun;
import io.jenkins.plugins.devicebenchmark.core.conformance.RunKey;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.Quarantine;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.RunFile;
import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.core.ledger.Administration;
import io.jenkins.plugins.devicebenchmark.core.ledger.Artifact;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.ledger.Signature;
import io.jenkins.plugins.devicebenchmark.core.model.Metric;
import io.jenkins.plugins.devicebenchmark.core.model.Results;
import io.jenkins.plugins.devicebenchmark.core.model.Run;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.core.model.SeriesKey;
import io.jenkins.plugins.devicebenchmark.core.model.Thresholds;
import io.jenkins.plugins.devicebenchmark.core.verdict.Rule;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Codec;
import io.jenkins.plugins.devicebenchmark.runner.fixture.PretendDeqp;
import io.jenkins.plugins.devicebenchmark.runner.program.TestGl;
import io.jenkins.plugins.devicebenchmark.runner.workload.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What the examples of each page expect their reader to have. */
final class ExampleFiles {
    private static final Path IMPORTS = Manual.ROOT.resolve("src/core/src/test/resources/import");
    private static final Results MEASURED = Results.of(
            List.of(Series.of(SeriesKey.of("phone", "compiler.link"), Metric.COMPILER, Run.of(4.1, 4.3, 4.0, 4.2))));
    private static final Results SLOWER = scaled(1.5);

    private final Path folder;

    ExampleFiles(Path folder) {
        this.folder = folder;
    }

    void provideFor(String page) throws IOException, InterruptedException {
        switch (page) {
            case "add-a-device.md" ->
                Cli.run("devices", "label", "1A2B3C4D", "rooted", "--lab-home", folder.resolve("lab"));
            case "thresholds.md" -> {
                provideFor("verdict.md");
                write("sizes.csv", "name,value,unit,exact\nsize.libgame,5242880,B,true\n");
                for (String name : List.of("slower", "merged")) {
                    write(name + "/results.json", ResultsJson.write(SLOWER));
                }
            }
            case "compiler.md" -> {
                for (String stage : List.of("vert", "frag")) {
                    copy(
                            Manual.ROOT.resolve("src/runner/src/test/resources/shaders/es300/no-attributes." + stage),
                            "app/shaders/own." + stage);
                }
            }
            case "commands.md" -> script("codec-bench", "exec cat '" + IMPORTS.resolve("google-benchmark.json") + "'");
            case "conformance.md" -> conformance();
            case "devbench-gl.md" -> copy(TestGl.library(), "out/libMobileGL.so");
            case "find-the-commit.md" -> Codec.create(folder).slowDownTo(125);
            case "importing.md" -> {
                for (String name : List.of("jmh.json", "after/jmh.json")) {
                    copy(IMPORTS.resolve("jmh.json"), name);
                }
            }
            case "latency.md" ->
                script(
                        "two-processes",
                        "exec "
                                + Programs.build(
                                        folder, Manual.ROOT.resolve("native-gl/examples/two_processes.c"), "gcc")
                                + " \"$@\"");
            case "system-load.md" -> script("mpv", "exec sleep 60");
            case "alerts.md" -> {
                provideFor("verdict.md");
                new Archive(SLOWER, Rule.DEFAULT, Thresholds.candidates(MEASURED)).writeTo(folder.resolve("friday"));
            }
            case "thresholds-in-git.md", "verdict.md" -> {
                Thresholds approved = Thresholds.candidates(MEASURED);
                // The example's own run is shortened to one launch, which is too few to calibrate.
                write("unchanged/results.json", ResultsJson.write(Results.merge(Collections.nCopies(4, MEASURED))));
                for (String name : List.of("before", "after", "build", "device-benchmark", "monday", "friday")) {
                    new Archive(MEASURED, Rule.DEFAULT, approved).writeTo(folder.resolve(name));
                }
                // Equal runs would count as one.
                new Archive(scaled(1.001), Rule.DEFAULT, approved).writeTo(folder.resolve("tuesday"));
                approveMeasured();
            }
            case "unit-rate.md" -> script("encoder", "while sleep 0.01; do echo frame; done");
            default -> {}
        }
    }

    private static Results scaled(double factor) {
        return MEASURED.map(
                series -> series.withRuns(List.of(series.runs().get(0).scaled(factor))));
    }

    private void approveMeasured() throws IOException {
        new Administration(new Ledger(folder.resolve("thresholds")), new Signature("reader", Instant.now(), "First"))
                .approve(List.of(Artifact.of("before", Thresholds.candidates(MEASURED))), key -> true);
    }

    private void conformance() throws IOException, InterruptedException {
        String log = Files.readString(IMPORTS.resolve("deqp.qpa"));
        copy(PretendDeqp.binary(), "out/glcts");
        write("gles3-khr-main.txt", "dEQP-GLES2.functional.draw.points\n");
        write("fails.txt", "dEQP-GLES2.functional.draw.points,Fail\n");
        write("chunks/1.qpa", log);
        write("TestResults.qpa", log.replace("\"Fail\"", "\"Pass\""));
        ConformanceRun run = LoggedRun.read(List.of(folder.resolve("TestResults.qpa")), "main", Optional.empty());
        for (String backend : List.of("gles", "vulkan")) {
            TextFiles.write(
                    folder.resolve(backend).resolve(RunFile.NAME),
                    RunFile.write(List.of(run.withKey(new RunKey("main", backend, "")))));
        }
        new Quarantine(folder.resolve("lab").resolve(Quarantine.NAME))
                .add("Pixel 9 / arm64-v8a", List.of("KHR-GLES3.framebuffer_blit.scissor_blit"), "build 1");
    }

    private void write(String name, String text) throws IOException {
        TextFiles.write(folder.resolve(name), text);
    }

    private void script(String name, String body) throws IOException {
        write(name, "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(folder.resolve(name), PosixFilePermissions.fromString("rwx------"));
    }

    private void copy(Path source, String name) throws IOException {
        Files.createDirectories(folder.resolve(name).resolveSibling("."));
        Files.copy(source, folder.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
    }
}
