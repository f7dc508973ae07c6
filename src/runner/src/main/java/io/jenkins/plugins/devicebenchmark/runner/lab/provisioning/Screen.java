package io.jenkins.plugins.devicebenchmark.runner.lab.provisioning;

import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps an Android device's screen on. With it off, the system slows the processors down or suspends them. */
final class Screen {
    /** The first holds for any kind of charger, the second for a device on its battery. */
    private static final Map<String, String> AWAKE = new TreeMap<>(Map.of(
            "global stay_on_while_plugged_in", "7", "system screen_off_timeout", Integer.toString(Integer.MAX_VALUE)));

    private static final String UNSET = "null";

    /** A phone wakes up to its lock screen, behind which no app draws. One with a PIN stays locked. */
    private static final String WAKE = "input keyevent KEYCODE_WAKEUP || failed=1; wm dismiss-keyguard || failed=1\n";

    private Screen() {}

    static void keepAwake(Device device, Journal journal, Progress progress) throws LabFault, InterruptedException {
        Shell.Answer before = Shell.run(
                device,
                AWAKE.keySet().stream()
                        .map(name -> "echo '## " + name + "'; settings get " + name + "\n")
                        .collect(Collectors.joining()));
        Map<String, String> originals = new TreeMap<>();
        Map<String, String> changes = new TreeMap<>();
        boolean readable = true;
        for (Map.Entry<String, String> setting : AWAKE.entrySet()) {
            String value = before.first(setting.getKey()).orElse("");
            // What could not be put back is not changed.
            if (!value.matches("-?\\d+|" + UNSET)) {
                readable = false;
            } else if (!value.equals(setting.getValue())) {
                originals.put(setting.getKey(), value);
                changes.put(setting.getKey(), setting.getValue());
            }
        }
        journal.rememberSettings(originals);
        Shell.Answer answer = Shell.run(device, script(changes) + WAKE + "exit $failed");
        if (!readable || !answer.succeeded()) {
            progress.say(
                    "The screen of " + device.serial() + " cannot be kept on (" + (readable ? answer : before).text()
                            + "). Unlock it, and turn on 'Stay awake' in its developer options.");
        }
    }

    static void restore(Device device, Journal journal, Progress progress) throws LabFault, InterruptedException {
        if (journal.settings().isEmpty()) {
            return;
        }
        Shell.Answer answer = Shell.run(device, script(journal.settings()) + "exit $failed");
        if (answer.succeeded()) {
            journal.forgetSettings();
        } else {
            progress.say("The screen settings of " + device.serial() + " could not be restored (" + answer.text()
                    + "). The next lease tries again.");
        }
    }

    /** Some vendors let the shell change no setting. One that has its value all the same is no failure. */
    private static String script(Map<String, String> values) {
        StringBuilder script = new StringBuilder("failed=0\n");
        values.forEach((name, value) -> {
            String words = Stream.of(name.split(" ")).map(Shell::quote).collect(Collectors.joining(" "));
            script.append(
                            UNSET.equals(value)
                                    ? "settings delete " + words
                                    : "settings put " + words + " " + Shell.quote(value))
                    .append(" || [ \"$(settings get " + words + ")\" = " + Shell.quote(value) + " ] || failed=1\n");
        });
        return script.toString();
    }
}
