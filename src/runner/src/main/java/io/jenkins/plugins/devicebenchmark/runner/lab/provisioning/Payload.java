package io.jenkins.plugins.devicebenchmark.runner.lab.provisioning;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.runner.device.Apps;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What is put on a device once, when it is leased. Apps and scratch files stay, for the next lease to skip. */
public record Payload(List<Path> apks, List<Push> pushes) {
    public static final Payload NONE = new Payload(List.of(), List.of());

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

    /** @param receiptFile where this device's {@link Receipt} is kept */
    void deliver(Device device, Journal journal, Path receiptFile, Progress progress)
            throws LabFault, InterruptedException {
        if (equals(NONE)) {
            return;
        }
        Map<String, Path> files = new LinkedHashMap<>();
        pushes.forEach(push -> list(device, push, files));
        Receipt receipt = new Receipt(receiptFile, device, files, apks);
        if (receipt.holds()) {
            apks.forEach(apk -> progress.say(apk.getFileName() + " is installed already."));
            return;
        }
        for (Map.Entry<String, Path> file : files.entrySet()) {
            ReplacedFiles.push(device, journal, file.getValue(), file.getKey());
        }
        Apps.install(device, apks, progress);
        receipt.issue();
    }

    private static void list(Device device, Push push, Map<String, Path> byRemote) {
        String remote = (push.remote().startsWith("/") ? "" : device.workDirectory() + "/") + push.remote();
        if (remote.endsWith("/")) {
            remote += push.local().toAbsolutePath().normalize().getFileName();
        }
        if (!Files.isDirectory(push.local())) {
            byRemote.put(remote, push.local());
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
            byRemote.put(target.toString(), file);
        }
    }
}
