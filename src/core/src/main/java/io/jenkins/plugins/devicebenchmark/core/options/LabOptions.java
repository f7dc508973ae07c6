package io.jenkins.plugins.devicebenchmark.core.options;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which devices to take, how to reach them, and how they are kept while they are leased. */
public final class LabOptions {

    /** The variable by which the runner finds its own programs on a device. */
    public static final String PROCESS_MARK = "DEVBENCH_PROCESS";

    static final Value<Map.Entry<String, String>> VARIABLES = Value.matching(
                    "KEY=VALUE",
                    "(?s)(?!" + PROCESS_MARK + "=)[A-Za-z_]\\w*=.*",
                    "KEY=VALUE, with a KEY of letters, digits and _ other than " + PROCESS_MARK)
            .map(text -> split(text, text.indexOf('=')))
            .list();

    /** Matrix jobs have "=" in the names of their workspaces, so the last one separates. */
    static final Value<Map.Entry<String, String>> PUSHES = Value.matching(
                    "LOCAL=REMOTE", "(?s).+=[^=]+", "LOCAL=REMOTE, such as out/scene.bin=/data/local/tmp/scene.bin")
            .map(text -> split(text, text.lastIndexOf('=')))
            .list();

    public static final Option<List<String>> SERIAL = new Option<>(
                    "serial",
                    Value.of("DEVICE", (name, text) -> serials(text))
                            .that(serials -> !serials.isEmpty(), "'local', a serial or HOST:PORT"),
                    "Device",
                    "'local' for this machine, a serial or HOST:PORT; with commas, any of several. Default: $ANDROID_SERIAL, or any matching ADB device.")
            .flagged("--device");

    public static final Option<String> MODEL =
            new Option<>("model", Value.text("NAME"), "Model", "Only this model, such as 'Pixel 9' or 'Pixel*'.");

    public static final Option<String> ABI =
            new Option<>("abi", Value.text("ABI"), "ABI", "Only this ABI, such as arm64-v8a.");

    public static final Option<Integer> API =
            new Option<>("api", Value.whole("LEVEL", 1), "API level", "Only this Android API level.");

    public static final Option<String> LABELS = new Option<>(
                    "labels", Value.text("LABEL").list(), "Labels", "Only a device with this label.")
            .flagged("--label");

    public static final Option<Integer> COUNT = new Option<>(
                    "count", Value.whole("N", 1), "Number of devices", "How many devices to take, all at once.")
            .byDefault(1);

    public static final Option<Integer> WAIT_TIMEOUT = new Option<>(
                    "waitTimeout",
                    Value.whole("SECONDS", 0),
                    "Time to wait, in seconds",
                    "How long to wait for a device that others hold.")
            .flagged("--wait")
            .byDefault(3600);

    public static final Option<Integer> PRIORITY = new Option<>(
                    "priority",
                    Value.whole("N", -9, 9),
                    "Priority",
                    "Go ahead of those who wait with a lower priority. Nobody is passed more than three times.")
            .byDefault(0);

    public static final Option<String> PROFILE = new Option<>(
            "profile",
            Value.where("NAME", name -> !name.isBlank(), "a name").map(String::strip),
            "Profile",
            "The class of device whose results may be compared. Default: model, ABI and GL backend.");

    public static final Option<Integer> MIN_BATTERY = new Option<>(
                    "minBattery",
                    Value.whole("PERCENT", 0, 100),
                    "Least battery, in percent",
                    "The least charge to measure with.")
            .byDefault(25);

    public static final Option<Integer> MIN_FREE_MB = new Option<>(
                    "minFreeMb", Value.whole("N", 0), "Least free space, in MB", "The least free space on the device.")
            .byDefault(100);

    public static final Option<Integer> COOL_DOWN = new Option<>(
                    "coolDown",
                    Value.whole("SECONDS", 0),
                    "Time to cool, in seconds",
                    "How long to wait for a device that is hot, warm or capped.")
            .byDefault(600);

    public static final Option<Double> MAX_TEMPERATURE = new Option<>(
            "maxTemperature",
            Value.number(
                    "CELSIUS",
                    "between 0 and 150 degrees Celsius",
                    BigDecimal::doubleValue,
                    degrees -> degrees > 0 && degrees < 150),
            "Highest temperature, in Celsius",
            "Start no run above this. It also admits a phone that has no thermal status.");

    public static final Option<Boolean> IGNORE_THERMAL = new Option<>(
            "ignoreThermal",
            Value.SWITCH,
            "Ignore the thermal status",
            "Measure even if the device is warm, is capped, throttles, or does not tell.");

    public static final Option<Boolean> IGNORE_LOAD = new Option<>(
            "ignoreLoad",
            Value.SWITCH,
            "Ignore other load",
            "Record the load of other programs, but never discard a run because of it.");

    public static final Option<String> INSTALL = new Option<>(
            "install",
            Value.text("APK").list(),
            "APKs to install",
            "An APK to install unless the same is there, or a folder of them. A base and its splits make one app.");

    public static final Option<Map.Entry<String, String>> PUSH = new Option<>(
            "push",
            PUSHES,
            "Files to push",
            "A file or folder to copy, unless the same is there. A relative REMOTE is in devbench's folder on the device.");

    public static final Option<Boolean> LOCK_CLOCKS = new Option<>(
            "lockClocks",
            Value.SWITCH,
            "Lock the clocks",
            "Pin the CPU and GPU frequencies where there is root, and use Android's fixed performance mode where there is not.");

    public static final Option<Boolean> LATEST_METHOD = new Option<>(
            "latestMethod",
            Value.SWITCH,
            "Measure by the latest method",
            "Use this release's newest way of measuring, even if the thresholds used an older one. Approve the results afterwards.");

    public static final Option<String> GL_LIBRARY = new Option<>(
            "glLibrary",
            Value.text("FILE"),
            "GL library",
            "Measure this EGL and GLES library instead of the system's driver.");

    public static final Option<String> GL_BINARY = new Option<>(
            "glBinary",
            Value.text("FILE"),
            "Build of devbench-gl",
            "A devbench-gl to use instead of the packaged one.");

    public static final Option<String> EXPECT_RENDERER = new Option<>(
            "expectRenderer",
            Value.text("TEXT"),
            "Expected renderer",
            "Refuse a device unless its GL renderer's name contains this text.");

    public static final Option<Boolean> NO_GL = new Option<>(
            "noGl",
            Value.SWITCH,
            "The device has no GL",
            "Skip the GL preflight, for a command that does not draw on a device without GL.");

    public static final Option<Map.Entry<String, String>> ENV =
            new Option<>("env", VARIABLES, "Variables on the device", "A variable for the programs on the device.");

    public static final Option<String> ADB = new Option<>(
            "adb",
            Value.text("PATH"),
            "Path of adb",
            "The adb that starts a server if none runs. Default: that of $ANDROID_HOME, the PATH or Android Studio.");

    public static final Option<Integer> ADB_PORT = new Option<>(
            "adbPort",
            Value.whole("N", 1, 65_535),
            "Port of the adb server",
            "The adb server's port. Default: $ANDROID_ADB_SERVER_PORT, or 5037.");

    public static final Option<Integer> DEVICE_TIMEOUT = new Option<>(
                    "deviceTimeout",
                    Value.whole("SECONDS", 1, 3600),
                    "Time to answer, in seconds",
                    "How long a device may take to answer before it counts as lost.")
            .byDefault(15);

    public static final Option<Integer> RECOVERY_TIMEOUT = new Option<>(
                    "recoveryTimeout",
                    Value.whole("SECONDS", 0, 86_400),
                    "Time to recover, in seconds",
                    "How long to wait for a boot, and for each step of a recovery.")
            .byDefault(180);

    public static final OptionSet ACCESS =
            OptionSet.of().folded("The connection", ADB, ADB_PORT, DEVICE_TIMEOUT, RECOVERY_TIMEOUT);

    public static final OptionSet ALL = OptionSet.of(SERIAL, MODEL, LABELS, INSTALL, PUSH)
            .folded("Which devices", ABI, API, COUNT, WAIT_TIMEOUT, PRIORITY, PROFILE)
            .folded(
                    "Their condition",
                    MIN_BATTERY,
                    MIN_FREE_MB,
                    COOL_DOWN,
                    MAX_TEMPERATURE,
                    IGNORE_THERMAL,
                    IGNORE_LOAD,
                    LOCK_CLOCKS,
                    LATEST_METHOD)
            .folded("The driver", GL_LIBRARY, GL_BINARY, EXPECT_RENDERER, NO_GL, ENV)
            .plus(ACCESS)
            .where(
                    Constraint.apart(MAX_TEMPERATURE, IGNORE_THERMAL),
                    Constraint.apart(GL_LIBRARY, NO_GL),
                    Constraint.apart(EXPECT_RENDERER, NO_GL),
                    Constraint.refuse(
                            given -> given.find(SERIAL)
                                    .filter(serials -> serials.size() < given.get(COUNT))
                                    .isPresent(),
                            "%s asks for more devices than %s names. Name more, with commas between them, or choose by model or label.",
                            COUNT,
                            SERIAL));

    /** For a command that takes a single device. */
    public static final OptionSet ONE_DEVICE = ALL.without(List.of(COUNT));

    /** Those that an administrator can give a default. */
    public static final OptionSet GLOBAL = OptionSet.of()
            .folded(
                    "Devices",
                    WAIT_TIMEOUT,
                    MIN_BATTERY,
                    MIN_FREE_MB,
                    COOL_DOWN,
                    MAX_TEMPERATURE,
                    DEVICE_TIMEOUT,
                    RECOVERY_TIMEOUT);

    private LabOptions() {}

    public static List<String> serials(String withCommas) {
        return Stream.of(withCommas.split(","))
                .map(String::strip)
                .filter(serial -> !serial.isEmpty())
                .distinct()
                .toList();
    }

    static Map.Entry<String, String> split(String text, int at) {
        return Map.entry(text.substring(0, at), text.substring(at + 1));
    }
}
