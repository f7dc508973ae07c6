#extension GL_OES_standard_derivatives : enable
#ifdef GL_ES
precision mediump float;
#endif
#define SAMPLE(at) texture2D(texture, at)
uniform sampler2D texture;
uniform float length, enable;
varying vec4 color;

void main(void)
{
    if (color.a > enable) discard;
    gl_FragData[0] = SAMPLE(color.xy) * length + dFdx(color);
}
