package io.jenkins.plugins.devicebenchmark.runner.doctor;

import io.jenkins.plugins.devicebenchmark.core.format.BusyFiles;
import io.jenkins.plugins.devicebenchmark.core.format.TextFiles;
import io.jenkins.plugins.devicebenchmark.runner.bisect.Prerequisites;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.lab.agent.LabHome;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The machine on which the runner runs, and what about it can cost a lease or a result.
 *
 * @param nameEncoding the character set in which Java gets its arguments and names files
 */
record Host(LabHome home, boolean windows, String nameEncoding, Map<String, String> variables) {
    private static final Pattern NETWORK_DISK = Pattern.compile("nfs\\d*|cifs|smb\\w*|afpfs|webdav|fuse\\.sshfs");
    private static final long LEAST_MEGABYTES = 500;

    static Host of(LabHome home) {
        return new Host(home, BusyFiles.ON_WINDOWS, System.getProperty("sun.jnu.encoding", "UTF-8"), System.getenv());
    }

    /** Nothing can be leased after a failure here. */
    List<Observation> examine() throws InterruptedException {
        return Stream.of(labFolder(), fileNames(), detaching(), bisection())
                .flatMap(List::stream)
                .toList();
    }

    /** Locks it and replaces a file in it, as every lease does. */
    private List<Observation> labFolder() throws InterruptedException {
        String check = "Host: lab folder";
        String remedy = "Set DEVBENCH_HOME to a folder of this user on a local disk with room.";
        try {
            return List.of(home.locked(() -> {
                Path trial = home.file("checkup");
                TextFiles.write(trial, "first");
                TextFiles.write(trial, "second");
                BusyFiles.delete(trial);
                FileStore disk = Files.getFileStore(home.folder());
                long megabytes = disk.getUsableSpace() >> 20;
                if (NETWORK_DISK.matcher(disk.type()).matches()
                        || home.folder().toString().startsWith("\\\\")) {
                    return Observation.warning(
                            check,
                            "It is on a network disk, where another host may mistake these leases for its own.",
                            remedy);
                }
                return megabytes < LEAST_MEGABYTES
                        ? Observation.warning(check, "Its disk has only " + megabytes + " MB free.", remedy)
                        : Observation.ok(check, "It can be locked and written, on " + disk.type() + ".");
            }));
        } catch (LabFault fault) {
            return List.of(Observation.failed(check, fault.getMessage(), remedy));
        }
    }

    private List<Observation> fileNames() {
        String check = "Host: file names";
        return List.of(
                "UTF-8".equals(nameEncoding)
                        ? Observation.ok(check, "File names may contain any character.")
                        : Observation.warning(
                                check,
                                "Paths and arguments can have only the letters of " + nameEncoding + ".",
                                windows
                                        ? "Keep to those, or choose UTF-8 as the system locale in Windows' region settings."
                                        : "Start the agent with a UTF-8 locale, as with LC_ALL=C.UTF-8."));
    }

    /** Windows' OpenSSH ties all of a session's processes to a job, and Java cannot start one outside it. */
    private List<Observation> detaching() {
        return windows && variables.containsKey("SSH_CONNECTION")
                ? List.of(Observation.warning(
                        "Host: runners outlive the agent",
                        "This is an SSH session, whose programs Windows ends with it. A restart of Jenkins cuts a run short.",
                        "Run the agent as a Windows service that connects to Jenkins."))
                : List.of();
    }

    private List<Observation> bisection() throws InterruptedException {
        String check = "Host: bisection";
        try {
            return List.of(Prerequisites.lacking(home.folder())
                    .map(lack -> Observation.absent(check, lack.cause(), lack.remedy()))
                    .orElseGet(() -> Observation.ok(check, "It has a shell and symbolic links.")));
        } catch (IOException e) {
            return List.of(Observation.absent(
                    check,
                    "It cannot keep builds (" + e + ").",
                    "Make the lab folder writable, or set DEVBENCH_HOME."));
        }
    }
}
