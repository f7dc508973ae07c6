package io.jenkins.plugins.devicebenchmark.runner.lab.watch;

import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells which processes work for a workload without being its descendants. */
final class Services {
    private static final Set<String> DISPLAY_SERVERS =
            Set.of("Xorg", "Xwayland", "Xvfb", "weston", "sway", "gnome-shell", "kwin_wayland", "kwin_x11");

    /** The name in {@code stat} is cut short, and Binder replaces that of many services. */
    private static final String ANDROID = """
            echo '## names'; ps -A -w -o PID,UID,NAME
            echo '## front'; grep -ls -e '^0$' -e '^-' "$DEVBENCH_SYSROOT"/proc/[0-9]*/oom_score_adj
            """;

    private static final Pattern NAMED = Pattern.compile("\\s*(\\d{1,9})\\s+(\\d{1,9})\\s+(\\S+).*");
    private static final Pattern IN_FRONT = Pattern.compile(".*/(\\d{1,9})/oom_score_adj");
    private static final Pattern STARTS_APPS = Pattern.compile("(\\w+_)?(zygote|usap)\\d*");

    // The user ids are those of android_filesystem_config.h.
    private static final int FIRST_SERVICE = 1000;
    private static final int BACKGROUND_COMPILER = 1082;
    private static final int SHELL = 2000;
    private static final int FIRST_APP = 10_000;

    private Services() {}

    /** @param apps the packages that were measured */
    static Predicate<Processes.Entry> on(Device device, Set<String> apps) throws LabFault, InterruptedException {
        return device.platform().isAndroid() ? ofAndroid(Shell.run(device, ANDROID), apps) : Services::ofLinux;
    }

    /** A driver's share of the work is done by the kernel's threads. */
    static boolean ofLinux(Processes.Entry process) {
        return process.kernel() || DISPLAY_SERVERS.contains(process.name());
    }

    /**
     * The measured apps, those in front, and the system's services. Zygote stands for the apps that have been stopped,
     * since it inherits their time.
     */
    static Predicate<Processes.Entry> ofAndroid(Shell.Answer answer, Set<String> apps) {
        Set<String> inFront = answer.section("front").stream()
                .map(IN_FRONT::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(1))
                .collect(Collectors.toSet());
        Set<Integer> ids = answer.section("names").stream()
                .map(NAMED::matcher)
                .filter(Matcher::matches)
                .filter(line ->
                        serves(line.group(3), Integer.parseInt(line.group(2)), inFront.contains(line.group(1)), apps))
                .map(line -> Integer.valueOf(line.group(1)))
                .collect(Collectors.toSet());
        return process -> process.kernel() || ids.contains(process.id());
    }

    private static boolean serves(String name, int user, boolean inFront, Set<String> apps) {
        if (name.startsWith("dex2oat")) {
            return false;
        }
        boolean service = user >= FIRST_SERVICE && user < SHELL && user != BACKGROUND_COMPILER;
        boolean measured = apps.stream().anyMatch(app -> name.equals(app) || name.startsWith(app + ":"));
        return service
                || measured
                || user >= FIRST_APP && inFront
                || STARTS_APPS.matcher(name).matches();
    }
}
