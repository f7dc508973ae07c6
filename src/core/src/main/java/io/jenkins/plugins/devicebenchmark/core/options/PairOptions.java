package io.jenkins.plugins.devicebenchmark.core.options;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A benchmark's control, and the keeping of its own subject. */
public final class PairOptions {
    public static final Option<String> CONTROL = new Option<>(
            "control",
            Value.choice("approved", List.of("approved")),
            "Control",
            "Measure in turn with the subject that is approved in --reference. Implies --keep-subject.");

    public static final Option<Boolean> KEEP_SUBJECT = new Option<>(
            "keepSubject",
            Value.SWITCH,
            "Keep the subject with the build",
            "Keep the library, variables, files, APKs, command and work with the results, so that approving makes them the control.");

    public static final Option<String> CONTROL_GL_LIBRARY = new Option<>(
            "controlGlLibrary",
            Value.text("FILE"),
            "GL library of the control",
            "Measure in turn with a control that has this library.");

    public static final Option<Map.Entry<String, String>> CONTROL_ENV = new Option<>(
            "controlEnv", LabOptions.VARIABLES, "Variables of the control", "A variable that the control has instead.");

    public static final Option<Map.Entry<String, String>> CONTROL_PUSH = new Option<>(
            "controlPush", LabOptions.PUSHES, "Files of the control", "A file or folder that the control has instead.");

    public static final Option<String> CONTROL_INSTALL = new Option<>(
            "controlInstall",
            Value.text("APK").list(),
            "APKs of the control",
            "An APK that the control has instead, or a folder of them.");

    public static final Option<String> CONTROL_COMMAND =
            new Option<>("controlCommand", Value.COMMAND, "Command of the control", "The control's --command.");

    public static final Option<Integer> CONTROL_WORK = new Option<>(
            "controlWork", WorkloadOptions.WEIGHT, "Work of the control, in percent", "The control's --work.");

    public static final Option<Integer> PAIR_BUDGET = new Option<>(
            "pairBudget",
            Value.whole("SECONDS", 1),
            "Time for pairs, in seconds",
            "The most time to spend on pairs. Default: 15 times what the two full-length runs took, and at least 300.");

    /** Those that describe a control as the candidate's set-up with something replaced. */
    private static final List<Option<?>> PARTS =
            List.of(CONTROL_GL_LIBRARY, CONTROL_ENV, CONTROL_PUSH, CONTROL_INSTALL, CONTROL_COMMAND, CONTROL_WORK);

    public static final OptionSet ALL = OptionSet.of(CONTROL)
            .folded(
                    "More about the control",
                    CONTROL_GL_LIBRARY,
                    CONTROL_ENV,
                    CONTROL_PUSH,
                    CONTROL_INSTALL,
                    CONTROL_COMMAND,
                    CONTROL_WORK,
                    PAIR_BUDGET,
                    KEEP_SUBJECT)
            .where(PARTS.stream()
                    .map(part -> Constraint.refuse(
                            given -> given.has(CONTROL) && given.has(part),
                            "%2$s and %1$s each name a control. Give one of them.",
                            part,
                            CONTROL))
                    .toArray(Constraint[]::new))
            .where(Constraint.refuse(
                    given -> given.has(PAIR_BUDGET) && !wantsControl(given),
                    "%s applies only with a control. Give one, or leave it out.",
                    Stream.concat(Stream.of(PAIR_BUDGET, CONTROL), PARTS.stream())
                            .toArray(Option<?>[]::new)));

    private PairOptions() {}

    public static boolean wantsControl(Options given) {
        return given.has(CONTROL) || PARTS.stream().anyMatch(given::has);
    }
}
