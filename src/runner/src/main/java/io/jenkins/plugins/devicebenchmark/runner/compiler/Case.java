package io.jenkins.plugins.devicebenchmark.runner.compiler;

import io.jenkins.plugins.devicebenchmark.runner.compiler.glsl.Templates;
import io.jenkins.plugins.devicebenchmark.runner.compiler.shader.ShaderPair;

/** One pair of shaders, measured in one way. */
record Case(Group group, ShaderPair shaders) {
    static final String SERIES_PREFIX = "compiler.";

    String name() {
        return group.prefix() + "." + shaders.name();
    }

    String seriesName() {
        return SERIES_PREFIX + name();
    }

    Templates templates() {
        return Templates.of(shaders.vertex(), shaders.fragment(), group.flaw());
    }
}
