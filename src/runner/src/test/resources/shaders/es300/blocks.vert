#version 300 es
layout(location = 1) in vec4 location;
in uvec4 joints;
layout(std140) uniform Skin { mat4 bones[8]; };
uniform Camera { mat4 view; } camera;
flat out uint joint;

void main() {
    joint = joints.x;
    gl_Position = camera.view * bones[joints.y] * location;
}
