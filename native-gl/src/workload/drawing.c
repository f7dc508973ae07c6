#include "workload/drawing.h"

#include <stdlib.h>

#include "base/failure.h"
#include "gl/program.h"

enum { RGBA = 4, WIDEST_TARGET = 1024 };

const char db_quad_vertex_shader[] = "attribute vec2 a_position;\n"
                                     "varying vec2 v_place;\n"
                                     "void main() {\n"
                                     "    v_place = a_position * 0.5 + 0.5;\n"
                                     "    gl_Position = vec4(a_position, 0.0, 1.0);\n"
                                     "}\n";

bool db_drawing_use_program(const struct db_context *context, const char *vertex, const char *fragment,
                            GLint *parameters) {
    GLuint program = db_program_build(context, vertex, fragment);
    if (program == 0) {
        return false;
    }
    db_gl.UseProgram(program);
    *parameters = db_gl.GetUniformLocation(program, "u_parameters");
    return true;
}

void db_drawing_use_vertices(const GLfloat *pairs, size_t count) {
    GLuint buffer;
    db_gl.GenBuffers(1, &buffer);
    db_gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    db_gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * 2 * sizeof *pairs), pairs, GL_STATIC_DRAW);
    db_gl.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    db_gl.EnableVertexAttribArray(0);
}

void db_drawing_use_quad(void) {
    static const GLfloat corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    db_drawing_use_vertices(corners, 4);
}

void db_drawing_use_texture(GLsizei width, GLsizei height, const GLubyte *pixels, GLint wrap) {
    GLuint texture;
    db_gl.GenTextures(1, &texture);
    db_gl.BindTexture(GL_TEXTURE_2D, texture);
    db_gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    db_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    db_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    db_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    db_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

GLubyte *db_drawing_noise(size_t pixels) {
    GLubyte *noise = malloc(pixels * RGBA);
    if (!noise) {
        db_fail("no memory for a picture of %zu pixels", pixels);
        return NULL;
    }
    uint32_t state = 1;
    for (size_t i = 0; i < pixels * RGBA; i++) {
        state = state * 1664525u + 1013904223u;
        noise[i] = i % RGBA == RGBA - 1 ? UINT8_MAX : (GLubyte)(state >> 24);
    }
    return noise;
}

void db_drawing_cover_rows(GLsizei width, GLsizei height, int64_t rows) {
    for (; rows >= height; rows -= height) {
        db_gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    if (rows > 0) {
        db_gl.Scissor(0, 0, width, (GLsizei)rows);
        db_gl.Enable(GL_SCISSOR_TEST);
        db_gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        db_gl.Disable(GL_SCISSOR_TEST);
    }
}

bool db_drawing_verify(GLsizei width, const char *doing) {
    GLubyte row[WIDEST_TARGET * RGBA] = {0};
    db_gl.ReadPixels(0, 0, width < WIDEST_TARGET ? width : WIDEST_TARGET, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    bool drawn = false;
    for (size_t i = 0; i < sizeof row; i++) {
        drawn = drawn || row[i] != 0;
    }
    return db_gl_check(doing) && (drawn || db_fail("the driver left the picture blank while %s", doing));
}
