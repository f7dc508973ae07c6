package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a program asks of a driver, beside its stages.
 *
 * @param languages the contexts that may serve, the best first
 * @param glsl the least version of the language, such as 330; 0 for any
 * @param gl the least version of the context, such as 330 for 3.3; 0 for any
 * @param unwanted extensions that the driver must not have
 * @param limits the least value of each, by a name such as {@code GL_MAX_VERTEX_ATTRIBS}
 * @param separable whether it is linked as a separable program, whose inputs and outputs all stay
 */
public record Needs(
        List<Language> languages,
        int glsl,
        int gl,
        List<String> extensions,
        List<String> unwanted,
        Map<String, Integer> limits,
        boolean separable) {
    /** Every driver meets these. */
    public static final Needs NONE = new Needs(List.of(Language.ES), 0, 0, List.of(), List.of(), Map.of(), false);

    public Needs {
        languages = List.copyOf(languages);
        extensions = List.copyOf(extensions);
        unwanted = List.copyOf(unwanted);
        limits = Collections.unmodifiableMap(new TreeMap<>(limits));
    }
}
