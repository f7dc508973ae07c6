package io.jenkins.plugins.devicebenchmark.runner.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jenkins.plugins.devicebenchmark.core.format.ResultsJson;
import io.jenkins.plugins.devicebenchmark.core.ledger.Ledger;
import io.jenkins.plugins.devicebenchmark.core.model.Control;
import io.jenkins.plugins.devicebenchmark.core.model.Problem;
import io.jenkins.plugins.devicebenchmark.core.model.Series;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.Prerequisite;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Runner;
import io.jenkins.plugins.devicebenchmark.runner.workload.Measured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pairs on this machine. The workload reports times that it makes up, so no verdict depends on the machine's speed. */
@Tag("slow")
class PairsTest {
    /** Logs its launch, and reports as many microseconds as its argument says. If it ended, it would be started again. */
    private static final String WORKLOAD = """
            log="${0%/*}/launches"
            echo "$1 $(env | sed 's,/proc/[0-9]*,,' | wc -c)" >>"$log"
            [ "$1" != crash ] || exit 7
            if [ -n "$DIES_AFTER" ] && [ "$(wc -l <"$log")" -gt "$DIES_AFTER" ]; then exit 7; fi
            exec python3 -c 'import sys, time
            now = time.monotonic_ns()
            time.sleep(0.002)  # A time that has not come yet is refused.
            for i in range(40):
                print("devbench-time a", now + i, i)
                print("devbench-time b", now + i + int(sys.argv[1]) * 1000, i, flush=True)
            time.sleep(600)
            ' "$1"
            """;

    @TempDir
    private Path folder;

    private String workload;

    @BeforeEach
    void writeWorkload() throws IOException {
        Prerequisite.assume(Files.isExecutable(Path.of("/usr/bin/python3")), "python3");
        workload = "PATH=/usr/bin:/bin sh '" + Files.writeString(folder.resolve("workload"), WORKLOAD) + "' ";
    }

    @Test
    void shouldFailASlowerCommandWithoutAnyReference() throws IOException {
        Measured run = run("110", "--control-command", workload + "100");

        assertThat(run.cli().status()).as(run.cli().err()).isEqualTo(1);
        assertThat(run.cli().out()).contains("10.0% slower (95% interval 10.0 to 10.0, 10 pairs)");
        Control control = run.series().control().orElseThrow();
        assertThat(run.series().runs())
                .singleElement()
                .satisfies(full -> assertThat(full.samples().size()).isEqualTo(24));
        assertThat(control.runs())
                .singleElement()
                .satisfies(full -> assertThat(full.samples().size()).isEqualTo(24));
        assertThat(control.pairs()).allMatch(pair -> pair.candidate().samples().size() == 4);
        // Each half was a process of its own, in the order that is recorded.
        assertThat(launches(0).subList(2, 22))
                .isEqualTo(control.pairs().stream()
                        .flatMap(pair -> pair.controlFirst() ? Stream.of("100", "110") : Stream.of("110", "100"))
                        .toList());
    }

    @Test
    void shouldDrawTheOrderAndGiveBothSidesAnEnvironmentOfOneSize() throws IOException {
        Measured run = run(
                "100",
                "--env",
                "NOTE=short",
                "--control-env",
                "NOTE=a much longer value",
                "--control-env",
                "MORE=1",
                "--runs",
                24);

        assertThat(run.cli().status()).as(run.cli().err()).isZero();
        assertThat(run.cli().err()).contains("It differs from the candidate in the variable NOTE, the variable MORE.");
        assertThat(run.cli()
                        .err()
                        .lines()
                        .filter(line -> line.contains("at full length"))
                        .filter(line -> line.startsWith("Run"))
                        .collect(Collectors.toMap(
                                line -> line.split(" ")[1],
                                line -> line.contains("the control"),
                                (first, second) -> first))
                        .values())
                .hasSize(24)
                .contains(true, false);
        assertThat(Set.copyOf(launches(1))).hasSize(1);
    }

    @Test
    void shouldSwapPushedFilesAndLeaveTheCandidates() throws IOException {
        Path place = folder.resolve("device/micros");
        Path lease = acquire("--push", Files.writeString(folder.resolve("new"), "120") + "=" + place);

        Cli run = Cli.run(line(
                        "$(cat '" + place + "')",
                        "--lease",
                        lease,
                        "--out",
                        folder.resolve("out"),
                        "--control-push",
                        Files.writeString(folder.resolve("old"), "100") + "=" + place)
                .toArray());

        assertThat(run.status()).as(run.err()).isEqualTo(1);
        assertThat(run.out()).contains("20.0% slower");
        assertThat(place).hasContent("120");
    }

    @Test
    void shouldPutBackALinkThatTheControlReplaced() throws IOException {
        Path link = Files.createSymbolicLink(
                folder.resolve("current"),
                Files.writeString(folder.resolve("new"), "120").getFileName());

        Measured run = run(
                "$(cat '" + link + "')",
                "--control-push",
                Files.writeString(folder.resolve("old"), "100") + "=" + link);

        assertThat(run.cli().out()).contains("20.0% slower");
        assertThat(link).isSymbolicLink().hasContent("120");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void shouldKeepTheFinishedPairsOfAnAbortedRunAndBringTheCandidateBack(boolean killed) throws Exception {
        Path place = folder.resolve("device/micros");
        Path lease = acquire("--push", Files.writeString(folder.resolve("new"), "120") + "=" + place);
        String hangsLateInTheControl = "$(m=$(cat '" + place + "'); [ $m = 100 ] && [ $(wc -l <'"
                + Files.createFile(folder.resolve("launches")) + "') -ge 12 ] && touch '" + folder.resolve("hung")
                + "' && sleep 600; echo $m)";

        try (Runner runner = Runner.start(
                folder,
                line(
                        hangsLateInTheControl,
                        "--lease",
                        lease,
                        "--out",
                        folder.resolve("out"),
                        "--timeout",
                        600,
                        "--control-push",
                        Files.writeString(folder.resolve("old"), "100") + "=" + place))) {
            while (!Files.exists(folder.resolve("hung"))) {
                assertThat(runner.process().isAlive()).as(runner.output()).isTrue();
                Thread.sleep(20);
            }
            if (killed) {
                runner.process().destroyForcibly();
            } else {
                runner.process().destroy();
            }
            runner.exitStatus();
        }

        Series kept =
                ResultsJson.read(folder.resolve("out/results.json")).series().get(0);
        assertThat(kept.problem().orElseThrow().cause()).isEqualTo(Problem.Cause.MISSING);
        assertThat(kept.control().orElseThrow().pairs()).hasSizeBetween(killed ? 0 : 5, 5);
        assertThat(place).hasContent(killed ? "100" : "120");
        Cli next = Cli.run(line("$(cat '" + place + "')", "--lease", lease, "--out", folder.resolve("next"))
                .toArray());
        assertThat(ResultsJson.read(folder.resolve("next/results.json"))
                        .series()
                        .get(0)
                        .value()
                        .orElseThrow())
                .as(next.err())
                .isCloseTo(0.12, within(1e-9));
    }

    @Test
    void shouldBlameEachCrashOnItsSide() throws IOException {
        Measured control = run("100", "--control-command", workload + "crash");
        Measured candidate = run("crash", "--control-command", workload + "100");
        Files.delete(folder.resolve("launches"));
        Measured late = run("100", "--control-env", "DIES_AFTER=8");

        assertThat(List.of(control, candidate, late)).allMatch(run -> run.cli().status() == 3);
        assertThat(control.cli().out()).contains("The control's problem", "status 7");
        assertThat(control.series().runs()).hasSize(1);
        assertThat(candidate.series().problem().orElseThrow().cause()).isEqualTo(Problem.Cause.ERROR);
        assertThat(late.series().problem().orElseThrow().cause()).isEqualTo(Problem.Cause.CONTROL);
        assertThat(late.series().control().orElseThrow().pairs()).hasSize(3);
    }

    @Test
    void shouldTellTheStoryOfAnApprovedControl() throws IOException {
        Path store = folder.resolve("store");
        Cli.run("thresholds", "init", "--store", store);
        Path file = Files.writeString(folder.resolve("micros"), "100");
        Path place = folder.resolve("device/micros");
        Function<String, Cli> build = out -> Cli.run(line(
                        "$(cat '" + place + "')",
                        "--device",
                        "local",
                        "--no-gl",
                        "--lab-home",
                        folder.resolve("lab"),
                        "--out",
                        folder.resolve(out),
                        "--push",
                        file + "=" + place,
                        "--reference",
                        store,
                        "--control",
                        "approved")
                .toArray());

        Cli first = build.apply("first");
        Cli approval = Cli.run("approve", folder.resolve("first"), "--store", store, "--reason", "The first build");
        Files.move(folder.resolve("first"), folder.resolve("rotated"));
        Cli unchanged = build.apply("second");
        Files.writeString(file, "115");
        Cli slower = build.apply("third");
        try (Stream<Path> kept = Files.walk(new Ledger(store).subjects().folder())) {
            for (Path each : kept.filter(Files::isRegularFile).toList()) {
                Files.delete(each);
            }
        }
        Cli lost = build.apply("fourth");

        assertThat(first.err()).contains("the candidate is measured alone");
        assertThat(approval.status()).as(approval.err()).isZero();
        assertThat(unchanged.status()).as(unchanged.err()).isZero();
        assertThat(unchanged.out()).contains("PASS", "8 pairs");
        assertThat(slower.status()).as(slower.err()).isEqualTo(1);
        assertThat(slower.out()).contains("15.0% slower");
        assertThat(lost.status()).isEqualTo(3);
        assertThat(lost.out()).contains("The control's problem");
        assertThat(Cli.run("approve", folder.resolve("fourth"), "--store", store, "--reason", "A new control")
                        .status())
                .isZero();
        assertThat(build.apply("fifth").status()).isZero();
    }

    @Test
    void shouldNotKeepASubjectWhoseFilesChangedAfterTheyWerePushed() throws IOException {
        Path file = Files.writeString(folder.resolve("micros"), "100");
        Path lease = acquire("--push", file + "=micros");
        Files.writeString(file, "1000");

        Cli run = Cli.run(line("100", "--lease", lease, "--out", folder.resolve("out"), "--keep-subject")
                .toArray());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("have changed since");
        assertThat(Cli.run(line("100", "--lease", lease, "--out", folder.resolve("out"))
                                .toArray())
                        .status())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            unit-rate --command yes --control-work 100                           | --control-work cannot change
            unit-rate --command yes --control-gl-library pom.xml                 | --control-gl-library cannot change
            unit-rate --scene geometry --control-command yes                     | --control-command cannot change
            unit-rate --scene geometry --control-work 0                          | --control-work must be a whole number
            latency --app org.shop --control-env A=1                             | --control-env cannot change
            compiler --control-gl-library absent.so                              | absent.so is not a file
            compiler --control-env A                                             | must be KEY=VALUE
            compiler --control-push pom.xml                                      | must be LOCAL=REMOTE
            compiler --control latest                                            | must be approved
            compiler --control approved                                          | needs --reference
            compiler --control approved --control-env A=1                        | each name a control
            compiler --pair-budget 60                                            | only with a control
            compiler --control-env A=1 --pair-budget 0                           | at least 1
            unit-rate --command yes --no-gl --control-install pom.xml            | needs the candidate's APK
            """)
    void shouldRefuseAControlThatMakesNoSense(String options, String reason) {
        assertThat(Measured.refusal(folder.resolve("out"), options)).contains(reason);
    }

    private List<String> launches(int column) throws IOException {
        return Files.readAllLines(folder.resolve("launches")).stream()
                .map(line -> line.split(" ")[column])
                .toList();
    }

    private Path acquire(Object... options) {
        Path lease = folder.resolve("lease.json");
        Stream<Object> fixed = Stream.of(
                "devices",
                "acquire",
                "--device",
                "local",
                "--no-gl",
                "--lab-home",
                folder.resolve("lab"),
                "--owner",
                "pairs",
                "--lease",
                lease);
        Cli acquired = Cli.run(Stream.concat(fixed, Stream.of(options)).toArray());
        assertThat(acquired.status()).as(acquired.err()).isZero();
        return lease;
    }

    private Measured run(String argument, Object... options) throws IOException {
        List<Object> line = line(argument, options);
        line.addAll(List.of("--no-gl", "--lab-home", folder.resolve("lab")));
        return Measured.run(folder, line.subList(1, line.size()).toArray());
    }

    private List<Object> line(String argument, Object... options) {
        List<Object> line = new ArrayList<>(List.of(
                "run",
                "latency",
                "--from",
                "a",
                "--to",
                "b",
                "--name",
                "made-up",
                "--iterations",
                24,
                "--warmup",
                2,
                "--command",
                workload + argument));
        line.addAll(List.of(options));
        return line;
    }
}
