package io.jenkins.plugins.devicebenchmark.runner.lab.agent;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder in which all runners on one agent keep leases, labels, quarantine and what is still to be restored. */
public record LabHome(Path folder) {
    public LabHome {
        folder = folder.toAbsolutePath().normalize();
    }

    /** {@code $DEVBENCH_HOME}, or else {@code ~/.devbench}. */
    public static LabHome standard() {
        String given = System.getenv("DEVBENCH_HOME");
        return new LabHome(
                given == null || given.isBlank()
                        ? Path.of(System.getProperty("user.home"), ".devbench")
                        : Path.of(given));
    }

    /** Stands for a serial in file names, where {@code host:port} is illegal on Windows, and in published results. */
    public static String idOf(String serial) {
        return Digest.of(serial).substring(0, 12);
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    public Path file(String serial, String name) {
        return folder.resolve("devices").resolve(idOf(serial)).resolve(name);
    }

    /** The administrator's program that cuts and restores a device's power. */
    public Optional<Path> powerCycleProgram() {
        return Stream.of("power-cycle", "power-cycle.exe", "power-cycle.cmd", "power-cycle.bat")
                .map(this::file)
                .filter(Files::isRegularFile)
                .findFirst();
    }
}
