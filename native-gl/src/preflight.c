#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "commands.h"
#include "gl/framebuffer.h"
#include "gl/program.h"

enum { TOLERANCE = 8 };

static const char vertex_shader[] = "attribute vec2 a_position;\n"
                                    "void main() { gl_Position = vec4(a_position, 0.0, 1.0); }\n";
static const char fragment_shader[] = "precision mediump float;\n"
                                      "void main() { gl_FragColor = vec4(1.0, 0.6, 0.2, 1.0); }\n";
static const GLubyte drawn[3] = {255, 153, 51};
static const GLubyte cleared[3] = {51, 102, 204};

static bool prepare_left_half(const struct db_context *context) {
    static const GLfloat corners[] = {-1, -1, 0, -1, -1, 1, 0, 1};
    GLuint program = db_program_build(context, vertex_shader, fragment_shader);
    if (!program) {
        return false;
    }
    GLuint buffer;
    db_gl.UseProgram(program);
    db_gl.GenBuffers(1, &buffer);
    db_gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    db_gl.BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    db_gl.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    db_gl.EnableVertexAttribArray(0);
    return db_gl_check("setting up the preflight");
}

/* Draws over the left half of the bound framebuffer and checks every pixel. */
static bool reads_back(void) {
    GLubyte pixels[DB_SURFACE_SIZE * DB_SURFACE_SIZE][4] = {{0}};
    db_gl.ClearColor(cleared[0] / 255.0f, cleared[1] / 255.0f, cleared[2] / 255.0f, 1);
    db_gl.Clear(GL_COLOR_BUFFER_BIT);
    db_gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    db_gl.ReadPixels(0, 0, DB_SURFACE_SIZE, DB_SURFACE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    if (!db_gl_check("drawing and reading back")) {
        return false;
    }
    for (int i = 0; i < DB_SURFACE_SIZE * DB_SURFACE_SIZE; i++) {
        const GLubyte *expected = i % DB_SURFACE_SIZE < DB_SURFACE_SIZE / 2 ? drawn : cleared;
        for (int channel = 0; channel < 3; channel++) {
            if (abs(pixels[i][channel] - expected[channel]) > TOLERANCE) {
                return db_fail("pixel (%d, %d) reads back as RGB %d %d %d, but was drawn as %d %d %d",
                               i % DB_SURFACE_SIZE, i / DB_SURFACE_SIZE, pixels[i][0], pixels[i][1], pixels[i][2],
                               expected[0], expected[1], expected[2]);
            }
        }
    }
    return true;
}

enum db_exit db_preflight_main(int argc, char **argv) {
    struct db_common_options common;
    struct db_context context;
    struct db_framebuffer framebuffer;
    if (!db_options_parse(argc, argv, NULL, 0, &common)) {
        return DB_EXIT_USAGE;
    }
    if (!db_context_init(&context, &common)) {
        return DB_EXIT_FAILURE;
    }
    db_context_report(&context);
    if (!prepare_left_half(&context) || !db_framebuffer_init(&framebuffer, DB_SURFACE_SIZE, DB_SURFACE_SIZE)) {
        return DB_EXIT_FAILURE;
    }
    if (!reads_back()) {
        db_fail("the driver does not draw correctly into a texture-backed framebuffer: %s", db_failure());
        return DB_EXIT_FAILURE;
    }
    /* Reported but never a failure: no benchmark draws there, and some usable backends read back zeros from it. */
    db_gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    const char *surface = strcmp(context.surface, "none") == 0 ? "absent" : reads_back() ? "ok" : "broken";
    db_json_begin("preflight");
    db_json_string("defaultFramebuffer", surface);
    db_json_end();
    return DB_EXIT_OK;
}
