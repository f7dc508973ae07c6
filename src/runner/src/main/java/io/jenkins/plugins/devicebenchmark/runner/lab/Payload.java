package io.jenkins.plugins.devicebenchmark.runner.lab;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.FileDigest;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What is put on a device once, when it is leased. Apps and scratch files stay, for the next lease to skip. */
public record Payload(List<Path> apks, List<Push> pushes) {
    static final Payload NONE = new Payload(List.of(), List.of());

    private static final Duration INSTALL_LIMIT = Duration.ofMinutes(10);

    /** Succeeds if an installed package has this size and digest. Only files of the right size are read. */
    private static final String IS_INSTALLED = """
            size=$1 digest=$2
            set -- $(pm list packages -f -3 | sed 's/^package://; s/=[^=]*$//')
            [ $# -gt 0 ] || exit 1
            stat -c '%s %n' "$@" | while read -r bytes file; do
              [ "$bytes" = "$size" ] && sha256sum "$file"
            done | grep -q "^$digest"
            """;

    /**
     * A file or folder to copy.
     *
     * @param remote below our folder on the device unless it is absolute; a folder to copy into if it ends in a slash
     */
    public record Push(Path local, String remote) {}

    public Payload {
        apks = List.copyOf(apks);
        pushes = List.copyOf(pushes);
    }

    void deliver(Device device, Journal journal, Progress progress) throws LabFault, InterruptedException {
        for (Push push : pushes) {
            push(device, journal, push);
        }
        for (Path apk : apks) {
            install(device, apk, progress);
        }
    }

    private static void push(Device device, Journal journal, Push push) throws LabFault, InterruptedException {
        String remote = (push.remote().startsWith("/") ? "" : device.workDirectory() + "/") + push.remote();
        if (remote.endsWith("/")) {
            remote += push.local().toAbsolutePath().normalize().getFileName();
        }
        if (!Files.isDirectory(push.local())) {
            ReplacedFiles.push(device, journal, push.local(), remote);
            return;
        }
        List<Path> files;
        try (Stream<Path> all = Files.walk(push.local(), FileVisitOption.FOLLOW_LINKS)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(
                    push.local() + " cannot be read (" + e.getMessage() + "). Check its permissions and links.", e);
        }
        for (Path file : files) {
            StringBuilder target = new StringBuilder(remote);
            push.local().relativize(file).forEach(name -> target.append('/').append(name));
            ReplacedFiles.push(device, journal, file, target.toString());
        }
    }

    private static void install(Device device, Path apk, Progress progress) throws LabFault, InterruptedException {
        if (!"android".equals(device.platform().os())) {
            throw new InputException(apk + " cannot be installed on " + device.serial()
                    + ", which does not run Android. Choose another device, or leave out --install.");
        }
        String size = Long.toString(apk.toFile().length());
        if (Shell.run(device, IS_INSTALLED, size, FileDigest.of(apk)).succeeded()) {
            progress.say(apk.getFileName() + " is installed already.");
            return;
        }
        progress.say("Installing " + apk.getFileName() + ".");
        String remote = device.workDirectory() + "/install.apk";
        device.push(apk, remote);
        // Older versions of pm exit with 0 whatever happens, so only the word counts.
        Shell.Answer answer =
                Shell.run(device, INSTALL_LIMIT, "pm install -r -d -t \"$1\" </dev/null; rm -f \"$1\"", remote);
        if (!answer.lines().contains("Success")) {
            throw new LabFault(apk + " could not be installed on " + device.serial() + ": " + answer.text()
                    + (answer.text().contains("UPDATE_INCOMPATIBLE")
                            ? " Uninstall the app that is there: it was signed with another key."
                            : " Check that it is a signed APK for this device."));
        }
    }
}
