#version 300 es
precision highp float;
uniform Camera { mat4 view; } eye;
uniform mediump sampler2DArray layers;
uniform mediump samplerCubeShadow shadow;
flat in uint joint;
layout(location = 0) out vec4 targets[2];

void main() {
    targets[0] = eye.view * texture(layers, vec3(0.5, 0.5, float(joint)));
    targets[1] = vec4(texture(shadow, vec4(1.0)));
}
