#version 310 es
#extension GL_EXT_shader_io_blocks : require
precision highp float;
in Surface { vec2 uv; } from;
layout(std430, binding = 2) readonly buffer Lamps { vec4 colors[]; } lamps;
layout(binding = 0, offset = 0) uniform atomic_uint drawn;
layout(binding = 3) uniform highp sampler2DMS resolved;
uniform sampler2D paint;
out vec4 color;

void main() {
    atomicCounterIncrement(drawn);
    color = lamps.colors[1] + texelFetch(resolved, ivec2(0), 0) + texture(paint, from.uv);
}
