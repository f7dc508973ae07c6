#version 310 es
#extension GL_EXT_shader_io_blocks : require
in vec4 corner;
out Surface { vec2 uv; } surface;

void main() {
    surface.uv = corner.xy;
    gl_Position = corner;
}
