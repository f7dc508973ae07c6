package io.jenkins.plugins.devicebenchmark.runner.lab.provisioning;

import io.jenkins.plugins.devicebenchmark.core.model.Digest;
import io.jenkins.plugins.devicebenchmark.core.model.Subject;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.ControlFault;
import io.jenkins.plugins.devicebenchmark.runner.benchmark.Side;
import io.jenkins.plugins.devicebenchmark.runner.device.Apps;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The APKs in which two subjects differ. Each is installed over the other, so an app's data is never touched. */
final class AppSwap {
    private final Device device;
    private final Map<Side, List<Apk>> own = new EnumMap<>(Side.class);
    private final boolean oneSided;

    private record Apk(Path file, String digest) {}

    AppSwap(Device device, Subject candidate, Subject control) {
        this.device = device;
        List<Apk> ours = read(candidate);
        List<Apk> theirs = read(control);
        oneSided = ours.isEmpty() != theirs.isEmpty();
        own.put(Side.CONTROL, without(theirs, ours));
        own.put(Side.CANDIDATE, own.get(Side.CONTROL).isEmpty() ? List.of() : without(ours, theirs));
    }

    private static List<Apk> read(Subject subject) {
        return subject.apks().stream()
                .map(file -> new Apk(file, Digest.of(file)))
                .toList();
    }

    private static List<Apk> without(List<Apk> apks, List<Apk> others) {
        return apks.stream()
                .filter(apk -> others.stream().noneMatch(other -> other.digest.equals(apk.digest)))
                .toList();
    }

    List<String> names() {
        return own.get(Side.CONTROL).stream()
                .map(apk -> String.valueOf(apk.file.getFileName()))
                .toList();
    }

    void stage() throws LabFault, InterruptedException {
        if (oneSided
                || own.get(Side.CANDIDATE).isEmpty() != own.get(Side.CONTROL).isEmpty()) {
            throw new ControlFault(
                    "only one side has an APK of its own, and no app is ever uninstalled to make room for the other."
                            + " Give both sides theirs, or approve this build.");
        }
        for (Side side : Side.values()) {
            for (Apk apk : own.get(side)) {
                device.push(apk.file, copy(side, apk));
            }
        }
    }

    /** Where a side's are kept on the device, in their order. */
    List<String> copies(Side side) {
        return own.get(side).stream().map(apk -> copy(side, apk)).toList();
    }

    /** With the control installed: only those of the candidate's APKs that it replaced take turns with it. */
    void keepReplaced() throws LabFault, InterruptedException {
        List<Apk> replaced = new ArrayList<>();
        for (Apk apk : own.get(Side.CANDIDATE)) {
            if (!Apps.isInstalled(device, apk.file.toFile().length(), apk.digest)) {
                replaced.add(apk);
            }
        }
        if (replaced.isEmpty() && !names().isEmpty()) {
            throw new ControlFault(String.join(", ", names())
                    + " replaces none of the candidate's apps, so both sides would measure the same one."
                    + " Give an APK of the same package.");
        }
        own.put(Side.CANDIDATE, replaced);
    }

    /** Returns Android's refusal with its remedy, if there is one. */
    static Optional<String> install(Device device, List<String> copies) throws LabFault, InterruptedException {
        for (String copy : copies) {
            Optional<String> refusal = Apps.installFrom(device, copy);
            if (refusal.isPresent()) {
                return Optional.of(refusal.get() + " " + remedy(refusal.get()));
            }
        }
        return Optional.empty();
    }

    private static String remedy(String refusal) {
        if (refusal.contains("VERSION_DOWNGRADE")) {
            return "Give both APKs the same versionCode: Android goes back to a lower one only for a debuggable app or system.";
        }
        return refusal.contains("UPDATE_INCOMPATIBLE")
                ? "Sign both APKs with the same key."
                : "Check that it is a signed APK for this device.";
    }

    private String copy(Side side, Apk apk) {
        return Swap.folder(device, side) + "/" + apk.digest + ".apk";
    }
}
