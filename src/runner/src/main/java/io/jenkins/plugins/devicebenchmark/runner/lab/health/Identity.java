package io.jenkins.plugins.devicebenchmark.runner.lab.health;

import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.DeviceLost;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Shell;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a device is.
 *
 * @param os Android's build fingerprint, or the distribution and kernel
 */
public record Identity(String model, String abi, OptionalInt api, String os, boolean android, boolean emulator) {
    private static final int OLDEST_API = 26;
    private static final Pattern PROPERTY = Pattern.compile("\\[([^]]+)]: \\[(.*)]");
    private static final Set<String> VIRTUAL_HARDWARE = Set.of("goldfish", "ranchu", "cutf_cvm", "vbox86");

    /** A host's name says nothing about its speed, so its model is that of its board or processor. */
    private static final String DESCRIBE_HOST = """
            echo '## model'
            { tr -d '\\000' </proc/device-tree/model; echo
              sed -n 's/^model name[^:]*://p' /proc/cpuinfo
              lscpu | sed -n 's/^Model name://p'
              sysctl -n machdep.cpu.brand_string; } 2>/dev/null
            echo '## system'; [ -r /etc/os-release ] && (. /etc/os-release; echo "$PRETTY_NAME")
            echo '## kernel'; uname -sr
            """;

    public static Identity read(Device device) throws LabFault, InterruptedException {
        if (device.platform().isAndroid()) {
            return ofAndroid(device.serial(), Shell.run(device, "getprop").lines());
        }
        Shell.Answer answer = Shell.run(device, DESCRIBE_HOST);
        return new Identity(
                answer.first("model").orElse("unknown").replaceAll("\\s+", " "),
                device.platform().abi(),
                OptionalInt.empty(),
                answer.first("system").map(name -> name + ", ").orElse("")
                        + answer.first("kernel").orElse("unknown"),
                false,
                false);
    }

    static Identity ofAndroid(String serial, List<String> getprop) throws DeviceLost {
        Map<String, String> properties = new HashMap<>();
        getprop.stream()
                .map(line -> PROPERTY.matcher(line.strip()))
                .filter(Matcher::matches)
                .forEach(line -> properties.put(line.group(1), line.group(2).strip()));
        String model = properties.getOrDefault("ro.product.model", "");
        String api = properties.getOrDefault("ro.build.version.sdk", "");
        if (model.isEmpty() || !api.matches("\\d{1,4}")) {
            throw new DeviceLost(serial + " does not tell its model and API level.");
        }
        return new Identity(
                model,
                properties.getOrDefault("ro.product.cpu.abi", "unknown"),
                OptionalInt.of(Integer.parseInt(api)),
                properties.getOrDefault("ro.build.fingerprint", "Android API " + api),
                true,
                serial.startsWith("emulator-")
                        || "1".equals(properties.get("ro.kernel.qemu"))
                        || "1".equals(properties.get("ro.boot.qemu"))
                        || VIRTUAL_HARDWARE.contains(properties.getOrDefault("ro.hardware", "")));
    }

    /** Older versions lack commands that the lab needs, such as {@code sha256sum}. */
    public void requireSupported(String serial) throws LabFault {
        if (api.orElse(OLDEST_API) < OLDEST_API) {
            throw new LabFault(serial + " has API level " + api.getAsInt() + ", and Android 8 (API " + OLDEST_API
                    + ") or later is required. Update it, or choose another device.");
        }
    }

    /** An emulator is as fast as its host, so it never shares a profile with the phone that it imitates. */
    public String name() {
        return emulator ? model + " (emulator)" : model;
    }

    public Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("model", model);
        facts.put("abi", abi);
        facts.put("os", os);
        api.ifPresent(level -> facts.put("api", Integer.toString(level)));
        if (emulator) {
            facts.put("emulator", "true");
        }
        return facts;
    }
}
