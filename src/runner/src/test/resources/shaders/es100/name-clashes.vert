// Names that also mean something else, and a marker in a comment: ${SPACE} /*
attribute vec4 position;
uniform float x;
uniform mat4 mvp;
struct Tint { vec4 color; float x; };
uniform Tint tint;
varying vec4 color;

void main()
{
    color = tint.color * x * position.x * tint.x * length(position);
    gl_Position = mvp * position;
    return;
}
