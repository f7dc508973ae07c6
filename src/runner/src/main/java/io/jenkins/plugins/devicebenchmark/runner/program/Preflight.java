package io.jenkins.plugins.devicebenchmark.runner.program;

import io.jenkins.plugins.devicebenchmark.core.format.JsonNode;
import io.jenkins.plugins.devicebenchmark.core.options.LabOptions;
import io.jenkins.plugins.devicebenchmark.runner.device.Command;
import io.jenkins.plugins.devicebenchmark.runner.device.Device;
import io.jenkins.plugins.devicebenchmark.runner.device.LabFault;
import io.jenkins.plugins.devicebenchmark.runner.device.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Proof that a device and a library give a context whose drawing reads back correctly.
 *
 * @param launcher what passed, for all later launches
 */
record Preflight(Launcher launcher, Map<String, String> facts) {
    static final String RENDERER = "gl.renderer";
    private static final Duration LIMIT = Duration.ofSeconds(60);

    Preflight {
        facts = Collections.unmodifiableMap(new LinkedHashMap<>(facts));
    }

    static Preflight pass(Launcher first, Progress progress) throws LabFault, InterruptedException {
        Device device = first.device();
        List<Launcher> attempts = new ArrayList<>(List.of(first));
        if (device.platform().isAndroid()) {
            // A backend that cannot use a pbuffer may crash on one instead of refusing it.
            attempts.add(first.withDefaults(Map.of("DEVBENCH_GL_SURFACE", "window")));
        }
        List<String> failures = new ArrayList<>();
        for (Launcher launcher : attempts.stream().distinct().toList()) {
            Map<String, String> facts = new LinkedHashMap<>();
            Optional<String> failure = launcher.run(Command.of(LIMIT, "preflight"), record -> addFacts(record, facts));
            if (failure.isEmpty()) {
                if ("broken".equals(facts.get("gl.defaultFramebuffer"))) {
                    progress.say(
                            "The default framebuffer of " + facts.get(RENDERER)
                                    + " does not read back correctly. That does not matter here: benchmarks draw into a texture.");
                }
                return new Preflight(launcher, facts);
            }
            failures.add(failure.get());
        }
        throw new LabFault("The GL preflight failed on " + device.serial() + ", so nothing was measured: "
                + String.join("\nWith a window instead of a pbuffer: ", failures)
                + "\nThe preflight draws a test picture. For a command that needs no GL, skip it with "
                + LabOptions.NO_GL + ".");
    }

    String renderer() {
        return facts.getOrDefault(RENDERER, "unknown renderer");
    }

    private static void addFacts(JsonNode record, Map<String, String> facts) {
        for (String name : record.members().keySet()) {
            if (!"type".equals(name)) {
                record.find(name).ifPresent(value -> facts.put("gl." + name, value.text()));
            }
        }
    }
}
