package io.jenkins.plugins.devicebenchmark.runner.doctor;

import io.jenkins.plugins.devicebenchmark.runner.device.LabDevice;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.ProcessMark;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import java.util.List;
import java.util.stream.Stream;

/**
 * A script that uses a device's commands as we do, changes nothing outside its scratch file {@code $1}, and succeeds
 * if the answer has the form that we read.
 */
record Probe(String command, String purpose, Scope scope, String script) implements Check<LabDevice> {
    static final String LATENCY_COMMANDS = "am, cmd, logcat";

    private static final int MOST_LINES = 60;

    /** Where a probe applies, and whether the lab can do without what it looks for. */
    enum Scope {
        ANY,
        ANY_OPTIONAL,
        ADB,
        ANDROID,
        ANDROID_OPTIONAL
    }

    /** The scripts of this scope print only what may go into a public report: no serial, and no list of apps. */
    static final List<Probe> ALL = List.of(
            new Probe("sh", "every script", Scope.ANY, """
                    n=0; [ $((n += 2)) = 2 ] && word=a/b && [ "${word#a/}${word%/*}" = ba ]"""),
            new Probe("mkdir, touch, chmod, mv, rm", "copying files", Scope.ANY, """
                    mkdir -p "$(dirname "$1")" && touch "$1.a" && chmod 755 "$1.a" && mv -f "$1.a" "$1" && [ -x "$1" ]"""),
            new Probe("sha256sum, stat", "skipping files that the device already has", Scope.ADB, """
                    printf abc >"$1" && sha256sum <"$1" | grep '^ba7816bf8f01cfea' && stat -c '%s %n' "$1" | grep '^3 '"""),
            new Probe(
                    "grep -z, /proc",
                    "finding the benchmarks' processes",
                    Scope.ADB,
                    "set -- " + ProcessMark.VARIABLE + "=; " + ProcessMark.FIND + " | grep -x /proc/$$/environ"),
            new Probe("kill, sleep", "stopping the benchmarks' processes", Scope.ADB, """
                    sleep 30 & sleep 0.01 && kill -9 $! && ! wait $!"""),
            new Probe("df", "free space", Scope.ANY, """
                    df -Pk "$(dirname "$1")" | grep -E '[0-9] +[0-9]+%'"""),
            new Probe("boot id", "telling a reboot from a lost connection", Scope.ADB, """
                    grep -q . "$DEVBENCH_SYSROOT/proc/sys/kernel/random/boot_id"
                    """),
            new Probe("cpufreq", "recording and locking clocks", Scope.ANY_OPTIONAL, """
                    grep -s . "$DEVBENCH_SYSROOT"/sys/devices/system/cpu/cpufreq/policy*/scaling_m??_freq"""),
            new Probe("getprop", "the model, and the end of a boot", Scope.ANDROID, """
                    getprop | grep -E '^.ro.(product.model|product.cpu.abi|build.version.sdk|build.fingerprint).: ' &&
                      [ "$(getprop sys.boot_completed)" = 1 ]"""),
            new Probe("dumpsys battery", "the battery's charge", Scope.ANDROID, """
                    dumpsys battery | grep -E '^ *(present|level|scale|temperature):'"""),
            new Probe(
                    "dumpsys thermalservice",
                    "detecting heat. Without it, give --max-temperature",
                    Scope.ANDROID_OPTIONAL,
                    """
                    dumpsys thermalservice >"$1"; cat "$1"; grep -q '^HAL Ready: true' "$1" &&
                      grep -q 'Temperature.*mType=3,' "$1" && ! grep -q 'ThermalHAL 1.0' "$1"
                    """),
            new Probe("dumpsys gfxinfo", "the frames of an app", Scope.ANDROID_OPTIONAL, """
                    dumpsys gfxinfo com.android.systemui framestats | grep '^Flags,.*FrameCompleted' | head -n 1 | grep ."""),
            new Probe("settings, input, wm", "keeping the screen on", Scope.ANDROID_OPTIONAL, """
                    settings get global stay_on_while_plugged_in | grep -Ex '[0-9]+|null' && command -v input && command -v wm"""),
            new Probe("pm", "installing apps", Scope.ANDROID, """
                    pm list packages -f --user 0 >/dev/null"""),
            new Probe(LATENCY_COMMANDS, "latency", Scope.ANDROID_OPTIONAL, """
                    command -v am && pm list instrumentation -f >/dev/null && logcat -b crash -d -v threadtime >/dev/null &&
                    cmd package resolve-activity --brief -a android.intent.action.MAIN -c android.intent.category.HOME | grep -q /"""),
            new Probe("setprop", "rebooting a device that is stuck", Scope.ANDROID, """
                    command -v setprop"""));

    private boolean appliesTo(LabDevice device) {
        return switch (scope) {
            case ANY, ANY_OPTIONAL -> true;
            case ADB -> "adb".equals(device.kind());
            case ANDROID, ANDROID_OPTIONAL -> device.platform().isAndroid();
        };
    }

    @Override
    public List<Observation> make(LabDevice device) throws LabFault, InterruptedException {
        if (!appliesTo(device)) {
            return List.of();
        }
        Shell.Answer answer = Shell.run(
                device,
                "(\n" + script + "\n); status=$?; rm -f \"$1\"; exit $status",
                device.workDirectory() + "/doctor");
        boolean optional = scope == Scope.ANY_OPTIONAL || scope == Scope.ANDROID_OPTIONAL;
        Observation.State lacking = optional ? Observation.State.ABSENT : Observation.State.FAILED;
        return List.of(new Observation(
                command,
                answer.succeeded() ? Observation.State.OK : lacking,
                (answer.succeeded() ? "It is needed for " : "It does not work, and is needed for ") + purpose + ".",
                answer.succeeded() || optional ? "" : "Install or allow it on the device, or choose another device.",
                Stream.concat(answer.lines().stream(), answer.errors().lines())
                        .limit(MOST_LINES)
                        .toList()));
    }
}
