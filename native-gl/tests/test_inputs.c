#include <unistd.h>

#include "check.h"
#include "compiler/inputs.h"
#include "gl/framebuffer.h"
#include "gl/program.h"

/* Each program draws green if every one of its inputs has the value that it should be fed. */

static const char vertex_100[] = "attribute vec4 corner; attribute mat2 turn; uniform mat4 view;\n"
                                 "varying float fed;\n"
                                 "void main() { fed = abs(turn[1].y); gl_Position = view * corner; }\n";
static const char fragment_100[] =
    "precision highp float; varying float fed;\n"
    "struct Lamp { vec3 color; bool on; }; uniform Lamp lamps[2];\n"
    "uniform float weights[3]; uniform ivec2 counts; uniform sampler2D plain[2]; uniform samplerCube cube;\n"
    "void main() {\n"
    "    bool ok = fed > 0.9 && lamps[1].on && lamps[1].color.z == 0.5 && weights[2] == 0.5 && counts.y == 1\n"
    "        && texture2D(plain[1], vec2(0.5)).r > 0.2 && textureCube(cube, vec3(1.0)).r > 0.2;\n"
    "    gl_FragColor = vec4(!ok, ok, 0.0, 1.0);\n"
    "}\n";

static const char vertex_300[] = "#version 300 es\n"
                                 "layout(location = 3) in vec4 corner; in ivec4 bones; in uvec4 flags;\n"
                                 "uniform Camera { mat4 view; layout(row_major) mat2x4 skew; };\n"
                                 "flat out int fed;\n"
                                 "void main() {\n"
                                 "    fed = bones.w * int(flags.w) * int(skew[1].y - skew[1].z) + gl_InstanceID;\n"
                                 "    gl_Position = view * corner;\n"
                                 "}\n";
static const char fragment_300[] =
    "#version 300 es\n"
    "precision highp float; flat in int fed; out vec4 color;\n"
    "layout(std140) uniform Lamp { vec3 colors[4]; int count; } lamps[2];\n"
    "uniform uvec3 masks; uniform mat4x3 bone; uniform highp sampler3D volume; uniform highp isampler2D ids;\n"
    "uniform highp usampler2DArray layers; uniform highp sampler2DShadow shadow;\n"
    "void main() {\n"
    "    bool ok = fed == 1 && lamps[1].colors[3].z == 0.5 && lamps[0].count == 1 && masks.z == 1u\n"
    "        && bone[2].z == 1.0 && texture(volume, vec3(0.5)).r > 0.2 && texture(ids, vec2(0.5)).r != 0\n"
    "        && texture(layers, vec3(0.5)).r > 60u && texture(shadow, vec3(0.5, 0.5, 0.1)) == 1.0;\n"
    "    color = vec4(!ok, ok, 0.0, 1.0);\n"
    "}\n";

static void should_feed(const struct db_context *context, const char *vertex, const char *fragment) {
    GLuint program = db_program_build(context, vertex, fragment);
    CHECK(program);
    db_gl.Clear(GL_COLOR_BUFFER_BIT);
    db_gl.UseProgram(program);
    db_inputs_set(context, program);
    db_gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    GLubyte pixel[4];
    db_gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    CHECK(db_gl_check("drawing"));
    CHECK(pixel[0] == 0 && pixel[1] == 255);
}

int main(void) {
    struct db_context context;
    struct db_framebuffer target;
    if (!db_context_init(&context, &(struct db_common_options){.gl_api = "gles", .surface = "auto"})) {
        puts(db_failure());
        return SKIPPED;
    }
    CHECK(db_framebuffer_init(&target, 32, 32));
    db_inputs_init(&context);
    should_feed(&context, vertex_100, fragment_100);
    should_feed(&context, vertex_300, fragment_300);
    _exit(0);
}
