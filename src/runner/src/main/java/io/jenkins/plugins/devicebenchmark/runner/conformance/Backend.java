package io.jenkins.plugins.devicebenchmark.runner.conformance;

import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.options.ConformanceOptions;
import io.jenkins.plugins.devicebenchmark.core.options.Options;
import io.jenkins.plugins.devicebenchmark.runner.program.GlSettings;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The settings that make one row of a table of backends.
 *
 * @param name added to the device's profile; empty for none
 * @param library a GL library in the place of the device's driver, or of the one that the device was leased with
 * @param flags dEQP's own, each with its value after an equals sign
 */
public record Backend(String name, Optional<Path> library, List<String> flags, Map<String, String> environment) {

    /**
     * On MobileGL's DirectVulkan the default framebuffer reads back as zeros, and dEQP verifies nearly everything by
     * reading back. Without the second flag, dEQP calls glGetGraphicsResetStatus after each case, which OpenGL 3.3 lacks.
     * A surfaceless build of the CTS then fails cases of packed_pixels.varied_rectangle, which clear the default
     * framebuffer that such a build does not have.
     */
    private static final List<String> MOBILEGL_FLAGS =
            List.of("--deqp-surface-type=fbo", "--deqp-terminate-on-device-lost=disable");

    /**
     * The renderbuffer of dEQP's framebuffer object reads back as zeros too, so MobileGL's port of the CTS attaches a
     * texture when this is set. A released CTS ignores it, and on Android loads no library but libEGL.so.
     */
    private static final Map<String, String> MOBILEGL_ENVIRONMENT = Map.of("MOBILEGL_CTS_FBO_COLOR_TEXTURE", "1");

    public Backend {
        flags = List.copyOf(flags);
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    }

    /**
     * The given flags and variables take the place of a preset's of the same name.
     *
     * @throws InputException if the library is not there
     */
    static Backend of(Options given) {
        Optional<Path> library = given.file(ConformanceOptions.LIBRARY);
        Map<String, String> byName = new LinkedHashMap<>();
        Map<String, String> variables = new HashMap<>();
        if (given.has(ConformanceOptions.PRESET)) {
            MOBILEGL_FLAGS.forEach(flag -> byName.put(flag.split("=")[0], flag));
            variables.putAll(MOBILEGL_ENVIRONMENT);
        }
        given.all(ConformanceOptions.FLAGS).forEach(flag -> byName.put(flag.split("=")[0], flag));
        variables.putAll(given.map(ConformanceOptions.ENV));
        String label = given.find(ConformanceOptions.BACKEND)
                .or(() -> library.map(file -> String.valueOf(file.getFileName())))
                .orElse("");
        return new Backend(label.strip(), library, List.copyOf(byName.values()), variables);
    }

    public String profileOn(String deviceProfile) {
        return name.isEmpty() ? deviceProfile : deviceProfile + " / " + name;
    }

    /** The lease's settings with this backend's on top. */
    GlSettings over(GlSettings lease) {
        Map<String, String> variables = new HashMap<>(lease.environment());
        variables.putAll(environment);
        return new GlSettings(library.or(lease::library), lease.binary(), lease.expectedRenderer(), variables);
    }

    /** Whether the user or the preset has given this flag, with any value. */
    boolean sets(String flag) {
        return flags.stream().anyMatch(one -> one.startsWith(flag + "="));
    }

    boolean drawsOffscreen() {
        return flags.contains("--deqp-surface-type=fbo");
    }
}
