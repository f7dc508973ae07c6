package io.jenkins.plugins.devicebenchmark.core.alert;

import io.jenkins.plugins.devicebenchmark.core.model.Words;
import io.jenkins.plugins.devicebenchmark.core.verdict.Step;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What the evidence of an alert's episodes, and of the series beside them, points to. */
record Causes(Watch watch, List<Watch.Part> parts) {
    /** @param evidence a sentence for people */
    record Finding(Alert.Cause cause, Optional<Alert.SystemChange> system, String evidence) {}

    Finding find(int first) {
        Onset any = parts.get(0).episode().onset();
        String profile = parts.get(0).track().key().profile();
        long profiles = parts.stream()
                .map(part -> part.track().key().profile())
                .distinct()
                .count();
        if (parts.get(0).episode().sign() == Episode.Sign.CRIES && any.clue() != Onset.Clue.POOL) {
            return finding(Alert.Cause.FLAKY, "It reads worse in some builds, and comes back by itself.");
        }
        Optional<Alert.SystemChange> common = Grouping.system(parts);
        if (common.isPresent()) {
            Alert.SystemChange system = common.get();
            return new Finding(
                    Alert.Cause.SYSTEM,
                    Optional.of(system),
                    "In its first build the system changed from '" + system.before() + "' to '" + system.after() + "'."
                            + (some(Onset.Clue.SUBJECT) ? " The subject changed too." : ""));
        }
        if (some(Onset.Clue.PAIRED)) {
            return finding(Alert.Cause.CODE, "It is worse than a control that ran on the same device.");
        }
        if (some(Onset.Clue.EXACT)) {
            return finding(
                    Alert.Cause.CODE, "An exact series has changed, which neither the device nor noise can cause.");
        }
        if (profiles > 1) {
            return finding(Alert.Cause.CODE, profiles + " profiles moved in the same build.");
        }
        return ofOneProfile(first, Words.printable(profile), any.device());
    }

    private Finding ofOneProfile(int first, String profile, String device) {
        boolean oneDevice =
                parts.stream().allMatch(part -> part.episode().onset().device().equals(device));
        if (oneDevice && some(Onset.Clue.POOL)) {
            return finding(
                    Alert.Cause.DEVICE, "The device " + device + " moved, and the others of " + profile + " did not.");
        }
        if (some(Onset.Clue.DRIFT)) {
            return finding(
                    Alert.Cause.DEVICE, "The yardstick, a fixed workload that no build changes, became slower too.");
        }
        if (oneDevice && some(Onset.Clue.SWAP)) {
            return finding(Alert.Cause.DEVICE, "In its first build the device " + device + " replaced another one.");
        }
        if (some(Onset.Clue.SUBJECT)) {
            return finding(Alert.Cause.CODE, "The subject changed in its first build, and the system did not.");
        }
        Set<String> still = new TreeSet<>();
        int peers = 0;
        int unmoved = 0;
        for (Watch.Part part : parts) {
            for (Track peer : watch.kin(part.track().key())) {
                Course course = peer.course();
                int at = course.position(first);
                if (!peer.equals(part.track()) && at > 0 && at < course.size()) {
                    Step step = course.step(at, Math.min(course.size(), at + Worsening.YOUNG));
                    peers++;
                    if (step.rise() + step.error() < part.episode().rise() / 2
                            && part.episode().sign() == Episode.Sign.LEVEL) {
                        unmoved++;
                        still.add(Words.printable(peer.key().profile()));
                    }
                }
            }
        }
        return 2 * unmoved > peers
                ? finding(Alert.Cause.DEVICE, "The same series on " + Words.some(still) + " did not move.")
                : finding(Alert.Cause.CODE, "Nothing points to the system or to the device.");
    }

    private boolean some(Onset.Clue clue) {
        return parts.stream().anyMatch(part -> part.episode().onset().clue() == clue);
    }

    private static Finding finding(Alert.Cause cause, String evidence) {
        return new Finding(cause, Optional.empty(), evidence);
    }
}
