#version 300 es
out highp uvec2 id;
void main() {
    id = uvec2(gl_FragCoord.xy);
}
