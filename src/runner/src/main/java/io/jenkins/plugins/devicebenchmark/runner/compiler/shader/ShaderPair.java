package io.jenkins.plugins.devicebenchmark.runner.compiler.shader;

/**
 * The two shaders of one program, in plain GLSL ES.
 *
 * @param name dotted, from the family to the particular
 */
public record ShaderPair(String name, String vertex, String fragment) {}
