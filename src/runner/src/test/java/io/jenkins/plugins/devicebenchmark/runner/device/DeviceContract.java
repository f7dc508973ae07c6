package io.jenkins.plugins.devicebenchmark.runner.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every kind of device does alike. */
public abstract class DeviceContract {
    private static final Duration LONG = Duration.ofSeconds(60);
    private static final Duration SHORT = Duration.ofMillis(700);
    /** Prints the ids of a child and of an orphan in another session, and hangs. */
    private static final String FAMILY = "sleep 600 & echo $!; (setsid sleep 600 & echo $!); wait";

    protected final List<String> lines = new CopyOnWriteArrayList<>();

    @TempDir
    protected Path folder;

    protected abstract LabDevice device();

    protected Completion sh(String script) throws LabFault, InterruptedException {
        return device().run(Command.of(LONG, "sh", "-c", script), lines::add);
    }

    @Test
    void shouldKeepTheStreamsApartAndGiveTheExitStatus() throws Exception {
        assertThat(sh("echo one; echo oops >&2; printf 'two\\r\\n'; exit 7"))
                .isEqualTo(new Completion(Completion.Ending.EXITED, 7, "oops\n"));
        assertThat(lines).containsExactly("one", "two");
    }

    @Test
    void shouldReportACrashAndDropItsCutLine() throws Exception {
        Completion completion = sh("echo 1234; printf 12; kill -9 $$");

        assertThat(completion.ending()).isEqualTo(Completion.Ending.EXITED);
        assertThat(completion.exitStatus()).isEqualTo(137);
        assertThat(lines).containsExactly("1234");
    }

    @Test
    void shouldReportAMissingProgram() throws Exception {
        Completion completion = device().run(Command.of(LONG, "no-such-program"), lines::add);

        assertThat(completion.exitStatus()).isEqualTo(127);
        assertThat(completion.errorTail()).contains("no-such-program");
    }

    @Test
    void shouldPassArgumentsAndVariablesExactly() throws Exception {
        List<String> odd = List.of("two words", "it's", "\"$HOME\"", "`id`; echo x", "", "*", "back\\slash", "-n");
        List<String> arguments = new ArrayList<>(List.of("sh", "-c", "printf '%s\\n' \"$ODD\" \"$@\"", "sh"));
        arguments.addAll(odd);

        device().run(new Command(arguments, Map.of("ODD", "a 'b' $c"), LONG, LONG), lines::add);

        assertThat(lines.get(0)).isEqualTo("a 'b' $c");
        assertThat(lines.subList(1, lines.size())).isEqualTo(odd);
    }

    @Test
    void shouldRunACommandOfSeventyThousandBytes() throws Exception {
        String argument = "x'y".repeat(24_000);

        device().run(Command.of(LONG, "printf", "%s", argument), lines::add);

        assertThat(lines).containsExactly(argument);
    }

    @Test
    void shouldDecodeCharactersThatSpanChunks() throws Exception {
        sh("printf 'a\\342\\202'; sleep 0.2; printf '\\254b\\n'");

        assertThat(lines).containsExactly("a€b");
    }

    @Test
    void shouldKeepStandardInputOpen() throws Exception {
        assertThat(sh("timeout 0.3 cat").exitStatus()).isEqualTo(124);
    }

    @Test
    void shouldStopASilentProgramWithAllItsChildren() throws Exception {
        Command command = new Command(List.of("sh", "-c", FAMILY), Map.of(), SHORT.multipliedBy(2), LONG);

        assertThat(device().run(command, lines::add).ending()).isEqualTo(Completion.Ending.SILENT_TOO_LONG);
        assertThat(lines).hasSize(2).noneMatch(DeviceContract::isRunning);
    }

    @Test
    void shouldStopAChattyProgramAtItsTotalLimit() throws Exception {
        Command command =
                new Command(List.of("sh", "-c", "while :; do echo $$; sleep 0.02; done"), Map.of(), LONG, SHORT);

        assertThat(device().run(command, lines::add).ending()).isEqualTo(Completion.Ending.RAN_TOO_LONG);
        assertThat(lines).isNotEmpty().noneMatch(DeviceContract::isRunning);
    }

    @Test
    void shouldStopEverythingWhenInterrupted() {
        assertThatThrownBy(() -> device().run(Command.of(LONG, "sh", "-c", FAMILY), line -> {
                    lines.add(line);
                    if (lines.size() == 2) {
                        assertThat(lines).allMatch(DeviceContract::isRunning);
                        Thread.currentThread().interrupt();
                    }
                }))
                .isInstanceOf(InterruptedException.class);
        assertThat(lines).hasSize(2).noneMatch(DeviceContract::isRunning);
    }

    @Test
    void shouldStopWhatAnotherRunnerLeftRunning() throws Exception {
        CountDownLatch started = new CountDownLatch(2);
        FutureTask<Completion> other =
                new FutureTask<>(() -> device().run(Command.of(LONG, "sh", "-c", FAMILY), line -> {
                    lines.add(line);
                    started.countDown();
                }));
        new Thread(other).start();
        assertThat(started.await(60, TimeUnit.SECONDS)).isTrue();

        device().stopProcesses();

        assertThat(lines).noneMatch(DeviceContract::isRunning);
        assertThat(other.get().succeeded()).isFalse();
    }

    @Test
    void shouldPushWithTheExecutableBitAndSkipTheSameBytes() throws Exception {
        Path script = Files.writeString(folder.resolve("my tool"), "#!/bin/sh\necho first\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        String remote = device().workDirectory() + "/new folder/it's a tool";

        device().push(script, remote);
        Object inode = Files.getAttribute(Path.of(remote), "unix:ino");
        device().push(script, remote);
        assertThat(Files.getAttribute(Path.of(remote), "unix:ino")).isEqualTo(inode);
        device().run(Command.of(LONG, remote), lines::add);
        Files.writeString(script, "#!/bin/sh\necho other\n");
        device().push(script, remote);
        device().run(Command.of(LONG, remote), lines::add);

        assertThat(lines).containsExactly("first", "other");
    }

    @Test
    void shouldLeaveNoOlderFileWhenAPullFails() throws Exception {
        Path local = folder.resolve("log.txt");
        String remote = device().workDirectory() + "/log.txt";
        sh("echo fresh > '" + remote + "'");
        device().pull(remote, local);
        assertThat(local).hasContent("fresh");

        assertThatThrownBy(() -> device().pull(remote + ".missing", local))
                .isExactlyInstanceOf(LabFault.class)
                .hasMessageContaining("log.txt.missing");
        assertThat(local).doesNotExist();
    }

    /** Both kinds of device run their programs on this machine. */
    protected static boolean isRunning(String pid) {
        try {
            return !Files.readString(Path.of("/proc", pid, "status")).contains("State:\tZ");
        } catch (IOException gone) {
            return false;
        }
    }
}
