package io.jenkins.plugins.devicebenchmark.runner.lab;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.runner.Cli;
import io.jenkins.plugins.devicebenchmark.runner.GitRepository;
import io.jenkins.plugins.devicebenchmark.runner.cli.Devbench;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AdbLab;
import io.jenkins.plugins.devicebenchmark.runner.fixture.AppPhone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import io.jenkins.plugins.devicebenchmark.runner.fixture.PixelHeat;
import io.jenkins.plugins.devicebenchmark.runner.fixture.PretendDeqp;
import io.jenkins.plugins.devicebenchmark.runner.fixture.Runner;
import io.jenkins.plugins.devicebenchmark.runner.fixture.UsbHub;
import io.jenkins.plugins.devicebenchmark.runner.program.TestGl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Has the command line work on test phones, and keeps what it stores in {@code target/recorded}. A copy of that folder among
 * the tests' resources is the fixture of a format that has grown. It runs only on request:
 * {@code mvn -pl src/runner -am test -Dtest=LabRecorder -Dsurefire.failIfNoSpecifiedTests=false}.
 */
class LabRecorder {
    @RegisterExtension
    static final AdbLab LAB = new AdbLab();

    private static final Path OUT = Path.of("target/recorded").toAbsolutePath();
    private static final String USB = "1A2B3C4D";

    @TempDir
    Path folder;

    private Agent agent;
    private Phone phone;

    @BeforeEach
    void setUp() throws Exception {
        agent = new Agent(LAB, folder);
        phone = LAB.plugIn("Pixel 9");
        phone.setProperty("ro.serialno", USB);
        phone.offerFixedPerformance();
    }

    @Test
    void recordALeaseInTheMiddleOfAPairWithOthersWaiting() throws Exception {
        // Only the phone's own cmd knows the fixed performance mode, and only that of the apps knows packages.
        phone.write("state/plain/cmd", phone.read("bin/cmd"));
        AppPhone apps = new AppPhone(phone);
        phone.write("state/apps/cmd", phone.read("bin/cmd"));
        phone.addCommand("cmd", "[ $1 = power ] && by=plain || by=apps; exec $DEVBENCH_SYSROOT/state/$by/cmd \"$@\"");
        try (UsbHub hub = new UsbHub(LAB)) {
            hub.plugIn(phone, USB, "usb:1-1");
            hub.plugIn(phone, "adb-1A2B3C4D-x._adb-tls-connect._tcp", "");
            hub.plugIn(LAB.plugIn("Devkit"), "0123456789ABCDEF", "usb:1-2");
            hub.plugIn(LAB.plugIn("Devkit"), "0123456789ABCDEF", "usb:1-3");
            String phones = "--adb-port " + hub.port() + " --model Pixel*";
            Path apk = apps.apk(folder.resolve("new.apk"), "org.shop");
            done(agent.acquire("earlier", words(phones + " --install", apk)));
            done(agent.release("earlier"));

            Path lease = agent.leaseFile("nightly");
            List<Object> acquire = agent.line(
                    "devices acquire",
                    words(
                            phones
                                    + " --owner nightly --no-gl --lock-clocks --latest-method --ignore-load --env SPEED=fast"
                                    + " --env URL=https://ci:made-up-value@example.org --lease",
                            lease,
                            "--install",
                            apk,
                            "--push",
                            Files.writeString(folder.resolve("new.txt"), "new") + "=side.txt"));
            done(withSecret(acquire));
            Path state = phone.root().resolve("state");
            Path work = phone.root().resolve("data/local/tmp/devbench");
            Runner pairs = withSecret(agent.line(
                    "run command",
                    words(
                            "--name work --keep-subject --warmup 0 --iterations 1 --pair-budget 1 --lease",
                            lease,
                            "--out",
                            folder.resolve("out"),
                            "--control-push",
                            Files.writeString(folder.resolve("old.txt"), "old") + "=side.txt",
                            "--control-install",
                            apps.apk(folder.resolve("old.apk"), "org.shop "),
                            "--command",
                            "cd $DEVBENCH_SYSROOT; grep -q old data/local/tmp/devbench/side.txt && : >state/swapped"
                                    + " && until [ -e state/go ]; do sleep 0.1; done; :")));
            Agent.await(() ->
                    Files.exists(state.resolve("swapped")) || !pairs.process().isAlive());
            assertThat(state.resolve("swapped")).as(pairs.output()).exists();
            List<Future<Cli>> waiting = new ArrayList<>();
            for (String owner : List.of("plain --priority 0", "hotfix --priority 5")) {
                String[] parts = owner.split(" ", 2);
                waiting.add(Agent.inBackground(() -> agent.acquire(parts[0], words(phones + " " + parts[1]))));
                Agent.await(() -> agent.state().queue().stream()
                                .filter(ticket -> !ticket.candidates().isEmpty())
                                .count()
                        == waiting.size());
            }

            keep(agent.home.file("leases.json"), "lab/leases.json");
            keep(agent.home.file("names.json"), "lab/names.json");
            for (String name : List.of("restore.json", "portrait.json", "delivered")) {
                Path file = agent.home.file(USB, name);
                keep(file, "lab/" + agent.home.folder().relativize(file));
            }
            keep(lease, "lease.json");
            keep(work.resolve(".pushed.json"), "device/.pushed.json");
            keep(work.resolve(".installed.json"), "device/.installed.json");

            phone.write("state/go", "");
            pairs.exitStatus();
            keepAll(folder.resolve("out/subjects"), "subjects");
            waiting.forEach(one -> one.cancel(true));
            Agent.await(() -> agent.state().queue().isEmpty());
            done(agent.release("nightly"));
        }
    }

    @Test
    void recordAPhoneThatStaysWarmAndThenCapped() throws Exception {
        PixelHeat heat = new PixelHeat(LAB, phone);
        phone.write("sys/devices/system/cpu/cpufreq/policy8/cpuinfo_max_freq", "1800000\n");
        phone.write("sys/devices/system/cpu/cpufreq/policy8/scaling_min_freq", "300000\n");
        phone.write("sys/devices/system/cpu/cpufreq/policy8/scaling_max_freq", "1200000\n");
        heat.start(30, 30, 0, 1);
        done(agent.acquire("cool", "--cool-down", 1));
        done(agent.release("cool"));
        heat.start(35, 35, 0, 1);
        done(agent.run(
                "run command",
                words("--no-gl --name work --command true --cool-down 10 --out", folder.resolve("out"))));
        heat.start(37.5, 37.5, 0, 1);
        assertThat(agent.acquire("warm", "--cool-down", 0).err()).contains("did not cool down");

        keep(agent.home.file(phone.serial(), "at-rest.json"), "at-rest.json");
    }

    @Test
    void recordResultsAndThresholdsWithCapsAndEveryRefinement() throws Exception {
        phone.showCores(300, 1024);
        phone.showClocks();
        phone.write(Phone.CPU + "max_freq", "1200000\n");
        // Without clocks that it may set, the runner turns the fixed performance mode on.
        for (String clock : List.of(Phone.CPU, Phone.GPU)) {
            for (String end : List.of("min_freq", "max_freq")) {
                assertThat(phone.root().resolve(clock + end).toFile().setWritable(false, false))
                        .isTrue();
            }
        }
        phone.addCommand("su", "exit 1");
        Path library = Files.copy(TestGl.library(), folder.resolve("libtest_gl.so"));
        for (String run : List.of(
                "compiler --cases cache.texture.plain.1 --iterations 4",
                "unit-rate --scene texturing --work 1 --duration 1 --warmup 0",
                "unit-rate --scene geometry --work 1 --duration 1 --warmup 0")) {
            String[] parts = run.split(" ", 2);
            Path out = folder.resolve("runs").resolve(run.split(" ")[2]);
            done(agent.run(
                    "run " + parts[0],
                    words(
                            parts[1] + " --lock-clocks --ignore-load --cool-down 1 --no-commit"
                                    + " --env LIBGL_ALWAYS_SOFTWARE=1 --env TEST_GL_RENDERER=Mali-G715 --gl-library",
                            library,
                            "--out",
                            out)));
            keep(out.resolve("results.json"), "runs/" + out.getFileName() + "/results.json");
            done(Cli.run("thresholds", "update", "--file", folder.resolve("thresholds.json"), out));
        }
        keep(folder.resolve("thresholds.json"), "thresholds.json");
    }

    @Test
    void recordACaseThatRebootsThePhone() throws Exception {
        Path list = Files.write(folder.resolve("main.txt"), List.of("KHR-GL33.a.pass", "KHR-GL33.b.reboot"));
        agent.run(
                "conformance run",
                words(
                        "--no-gl --device-timeout 5 --adb-port " + LAB.port() + " --case-list",
                        list,
                        "--binary",
                        PretendDeqp.binary(),
                        "--env",
                        "PRETEND_STATE=" + phone.root().resolve("state"),
                        "--out",
                        folder.resolve("out")));

        keep(agent.home.file("conformance-quarantine.json"), "conformance-quarantine.json");
    }

    @Test
    void recordALedgerWithAnExtract() throws Exception {
        String samples = IntStream.range(0, 2500)
                .mapToObj(index -> "10." + (100 + index % 100))
                .collect(Collectors.joining(","));
        String series = Stream.of("kept:10,11,12", "retired.a:" + samples, "retired.b:" + samples)
                .map(one -> """
                        {"name": "%s", "unit": "ms", "better": "lower", "runs": [{"samples": [%s]}]}""".formatted((Object[]) one.split(":")))
                .collect(Collectors.joining(","));
        Path results = Files.writeString(
                folder.resolve("results.json"), "{\"formatVersion\": 1, \"series\": [" + series + "]}");
        Path store = folder.resolve("store");
        done(Cli.run("approve", results, "--store", store, "--by", "ada", "--reason", "Good"));
        done(Cli.run(words("thresholds revoke --series retired.* --by ada --reason Retired --store", store)));

        keepAll(store, "ledger");
    }

    @Test
    void recordABisectionThatIsUnderWay() throws Exception {
        GitRepository repository = GitRepository.create(folder.resolve("checkout"));
        List<String> commits = new ArrayList<>();
        for (int millis : List.of(100, 101, 0, 0, 0, 120, 121)) {
            String program = millis == 0 ? "if" : "echo name,value,unit; echo decode," + millis + ",ms";
            commits.add(repository.commit("Take " + millis, "prog", program));
        }
        Path copy = folder.resolve("notebook.json");
        String build = "cp '" + agent.home.file("bisections") + "'/*/notebook.json '" + copy + "'; sh -n prog";
        List<Object> line = new ArrayList<>(List.of("bisect", "--checkout", repository.folder(), "--build", build));
        line.addAll(List.of("--good", commits.get(0), "--bad", "HEAD", "--series", "decode", "--"));
        line.addAll(List.of(words("command --device local --no-gl --results - --name prog --command", "sh prog")));
        line.addAll(List.of("--lab-home", agent.home.folder(), "--out", folder.resolve("out")));
        Cli.run(line.toArray());

        keep(copy, "notebook.json");
    }

    /** The words of a text, and then arguments that may hold spaces. */
    private static Object[] words(String text, Object... more) {
        return Stream.concat(Stream.of(text.split(" ")), Stream.of(more)).toArray();
    }

    private Runner withSecret(List<Object> line) throws IOException {
        return Runner.start(folder, Map.of("API_TOKEN", "made-up-value"), Devbench.class, line);
    }

    private static void done(Cli cli) {
        assertThat(cli.status()).as(cli.out() + cli.err()).isZero();
    }

    private static void done(Runner runner) throws IOException, InterruptedException {
        assertThat(runner.exitStatus()).as(runner.output()).isZero();
    }

    private static void keep(Path file, String name) throws IOException {
        TextFiles.write(OUT.resolve(name), Files.readAllBytes(file));
    }

    private static void keepAll(Path from, String name) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(one -> one.toFile().length() > 0 && Files.isRegularFile(one))
                    .toList()) {
                keep(file, name + "/" + from.relativize(file));
            }
        }
    }
}
