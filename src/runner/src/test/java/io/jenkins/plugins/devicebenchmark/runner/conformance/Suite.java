package io.jenkins.plugins.devicebenchmark.runner.conformance;

import io.jenkins.plugins.devicebenchmark.core.conformance.CaseResult;
import io.jenkins.plugins.devicebenchmark.core.conformance.ConformanceRun;
import io.jenkins.plugins.devicebenchmark.core.conformance.store.RunFile;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.PretendDeqp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder with a case list and a lab of its own, in which {@code devbench conformance} is run. */
final class Suite {
    private final Path folder;

    Suite(Path folder) {
        this.folder = folder;
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    Path write(String name, String... lines) throws IOException {
        Files.createDirectories(file(name).resolveSibling("."));
        return Files.write(file(name), List.of(lines));
    }

    /** Each case is put into the group {@code p}. */
    void list(String... cases) throws IOException {
        write("main.txt", Stream.of(cases).map(name -> "p." + name).toArray(String[]::new));
    }

    List<Object> line(Object... options) throws IOException, InterruptedException {
        List<Object> line = new ArrayList<>(
                List.of("conformance", "run", "--case-list", file("main.txt"), "--lab-home", file("lab")));
        line.addAll(List.of(options));
        if (!line.contains("--binary")) {
            line.addAll(List.of("--binary", PretendDeqp.binary()));
        }
        if (!line.contains("--out")) {
            line.addAll(List.of("--out", file("out")));
        }
        return line;
    }

    Cli run(Object... options) throws IOException, InterruptedException {
        return Cli.run(line(options).toArray());
    }

    List<Object> localLine(Object... options) throws IOException, InterruptedException {
        List<Object> line = line(options);
        line.addAll(List.of("--device", "local", "--no-gl", "--ignore-thermal", "--env", "PRETEND_STATE=" + folder));
        return line;
    }

    Cli local(Object... options) throws IOException, InterruptedException {
        return Cli.run(localLine(options).toArray());
    }

    /** The options that lead to these phones. */
    static List<Object> on(AdbLab lab, List<Phone> phones) {
        String serials = phones.stream().map(Phone::serial).collect(Collectors.joining(","));
        return List.of(
                "--adb-port",
                lab.port(),
                "--adb",
                lab.adb(),
                "--gl-binary",
                lab.glBinary(),
                "--count",
                phones.size(),
                "--device",
                serials);
    }

    ConformanceRun result() {
        return RunFile.read(file("out").resolve(RunFile.NAME)).get(0);
    }

    CaseResult result(String name) {
        return result().cases().stream()
                .filter(one -> one.name().equals("p." + name))
                .findAny()
                .orElseThrow();
    }

    /** Such as "a.crash=Crash", in the order of the list. */
    List<String> statuses() {
        return result().cases().stream()
                .map(one -> one.name().substring(2) + "=" + one.status().code())
                .toList();
    }

    static void await(Path file) throws InterruptedException {
        for (int tries = 0; !Files.exists(file); tries++) {
            if (tries > 6000) {
                throw new AssertionError(file + " never appeared");
            }
            Thread.sleep(20);
        }
    }
}
