package io.jenkins.plugins.devicebenchmark.core.options;

import io.jenkins.plugins.devicebenchmark.core.conformance.Expectations;
import io.jenkins.plugins.devicebenchmark.core.conformance.Slice;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The options of a conformance run: the program, its backend, the cases, and what is expected of them. */
public final class ConformanceOptions {

    public static final String MOBILEGL = "mobilegl";

    private static final Pattern CHOOSES_CASES = Pattern.compile(
            "(-[nef]|--deqp-((exclude-)?case|caselist.*|stdin-caselist|fraction.*|runmode|runner-type))(=.*)?");
    private static final Pattern HIDES_PROGRESS = Pattern.compile(
            "-q|--(deqp-)?quiet|--deqp-(log-(filename=.*|flush=disable|compact=enable)|subprocess=enable)");

    public static final Option<String> BINARY = new Option<>(
            "binary",
            Value.text("FILE"),
            "Executable",
            "glcts or a deqp-* executable, built for the device. A run requires it.");

    public static final Option<String> CASE_LIST = new Option<>(
            "caseList",
            Value.text("FILE"),
            "Case list",
            "The cases, as a name on each line or as a trie. A run requires it.");

    public static final Option<String> BACKEND = new Option<>(
            "backend",
            Value.text("NAME"),
            "Backend",
            "A name for these flags and variables. It is added to the profile.");

    public static final Option<String> FLAGS = new Option<>(
                    "flags",
                    Value.of("FLAG", ConformanceOptions::flag).list(),
                    "Flags",
                    "One of dEQP's flags, as in --flag=--deqp-surface-type=fbo.")
            .flagged("--flag");

    public static final Option<Map.Entry<String, String>> ENV = new Option<>(
                    "env", LabOptions.VARIABLES, "Variables", "A variable for this backend and its preflight.")
            .flagged("--backend-env");

    public static final Option<String> PRESET = new Option<>(
            "preset",
            Value.choice("NAME", List.of(MOBILEGL)),
            "Preset",
            "mobilegl: draw into a framebuffer object with a texture, and do not ask whether the device was lost.");

    public static final Option<String> EXPECTED_FAILURES = new Option<>(
            "expectedFailures",
            Value.text("FILE").list(),
            "Lists of expected failures",
            "Lines of NAME,Fail or Crash or Timeout, as deqp-runner's baselines have; bare names; or ANGLE's expectations.");

    public static final Option<String> CONDITIONS = new Option<>(
            "conditions",
            Value.text("WORDS"),
            "Conditions of ANGLE's expectations",
            "Those that hold for this run, such as 'LINUX VULKAN INTEL'. Lines of ANGLE's that have others do not count.");

    public static final Option<String> FLAKES = new Option<>(
            "flakes",
            Value.text("FILE").list(),
            "Lists of flakes",
            "Regular expressions for cases whose failures do not count as new.");

    public static final Option<String> SKIPS = new Option<>(
            "skips",
            Value.text("FILE").list(),
            "Lists of skips",
            "Regular expressions for cases not to run, as deqp-runner has them.");

    public static final Option<String> SKIP_NAMES = new Option<>(
            "skipNames", Value.text("FILE").list(), "Lists of skipped names", "The exact names of cases not to run.");

    public static final Option<Slice> SHARD = new Option<>(
                    "shard",
                    Value.of("K/N", (name, text) -> Slice.parse(name, text, false)),
                    "Shard",
                    "This machine's share of the cases. 'conformance report' joins the shards.")
            .byDefault("1/1");

    public static final Option<String> NAME =
            new Option<>("name", Value.text("NAME"), "Name", "What to call the run. Default: the name of the list.");

    public static final Option<String> DATA = new Option<>(
            "data",
            Value.text("PATH").list(),
            "Data",
            "A folder or file to put beside the program. Without any: gl_cts, gles2, gles3, gles31 and vulkan, where they lie beside it.");

    public static final Option<String> LIBRARY = new Option<>(
            "library",
            Value.text("FILE"),
            "GL library",
            "A GL library for this backend, first on the program's library path.");

    public static final Option<List<String>> CASES = new Option<>(
            "cases", Value.globs(), "Cases", "Only the cases of the list that match, such as '*.shaders.*'.");

    public static final Option<Slice> FRACTION = new Option<>(
                    "fraction",
                    Value.of("[K/]N", (name, text) -> Slice.parse(name, text, true)),
                    "Fraction",
                    "Only every Nth case, from the Kth on. The rates are marked as of a part.")
            .byDefault(1);

    public static final Option<Integer> RETRIES = new Option<>(
                    "retries",
                    Value.whole("N", 0, 10),
                    "Reruns of an unexpected result",
                    "How often to repeat a case whose result was not expected.")
            .byDefault(1);

    public static final Option<Integer> CASE_TIMEOUT = new Option<>(
                    "caseTimeout",
                    Value.whole("SECONDS", 1, 86_400),
                    "Time limit of a case, in seconds",
                    "How long one case may take.")
            .byDefault(300);

    public static final Option<String> LOGS = new Option<>(
            "logs",
            Value.text("DIR"),
            "Folder for the logs",
            "The folder for dEQP's own logs. Default: logs, in that of --out.");

    public static final OptionSet ALL = OptionSet.of(BINARY, CASE_LIST, EXPECTED_FAILURES, SHARD)
            .folded("The suite's set-up", BACKEND, FLAGS, ENV, PRESET)
            .folded("Flaky and skipped cases", FLAKES, SKIPS, SKIP_NAMES)
            .folded("Advanced", NAME, CONDITIONS, DATA, LIBRARY, CASES, FRACTION, RETRIES, CASE_TIMEOUT, LOGS)
            .where(
                    Constraint.required(BINARY, "glcts or a deqp-* executable, built for the device"),
                    Constraint.required(CASE_LIST, "a file of the cases to run"))
            .plus(RunOptions.ALL);

    /** For trying a set-up without running its list. */
    public static final OptionSet OF_A_TRIAL =
            OptionSet.of().folded("A Khronos CTS to try", BINARY, CASE_LIST, FLAGS, ENV, PRESET, DATA);

    private ConformanceOptions() {}

    public static Expectations expectations(Options given) {
        return new Expectations(
                given.paths(EXPECTED_FAILURES),
                given.paths(FLAKES),
                given.find(CONDITIONS).orElse(""));
    }

    private static String flag(String name, String text) {
        String flag = text.strip();
        String given = name + " '" + flag + "' ";
        if (!flag.matches("--?\\w[\\w-]*(=.*)?") || flag.contains(" --deqp-")) {
            throw new InputException(given + "cannot be used. Give each of dEQP's flags apart, with its"
                    + " value after an equals sign, such as --deqp-surface-type=fbo.");
        }
        if (CHOOSES_CASES.matcher(flag).matches()) {
            throw new InputException(given + "would choose the cases, which differ from launch to launch. Use "
                    + CASE_LIST + ", " + CASES + " and " + FRACTION + ".");
        }
        if (HIDES_PROGRESS.matcher(flag).matches()) {
            throw new InputException(given + "would hide which case was running when the program or the"
                    + " device went down. Leave it out.");
        }
        return flag;
    }
}
