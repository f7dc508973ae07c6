/* What the built-in scenes and playback draw with. The objects last as long as the context. */
#ifndef DB_DRAWING_H
#define DB_DRAWING_H

#include "gl/context.h"

/* Covers the target with the quad of db_drawing_use_quad(), and gives the fragment shader v_place, from 0 to 1. */
extern const char db_quad_vertex_shader[];

/* A fragment shader's int is mediump by default, which need not count past 1023. */
#define DB_FRAGMENT_PRECISION                                                                                          \
    "#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\nprecision highp int;\n"                                \
    "#else\nprecision mediump float;\n#endif\n"

/* Builds a program and makes it current. `parameters` gets the location of its vec4 u_parameters. */
bool db_drawing_use_program(const struct db_context *context, const char *vertex, const char *fragment,
                            GLint *parameters);

/* Makes these (x, y) pairs the values of a_position. */
void db_drawing_use_vertices(const GLfloat *pairs, size_t count);
void db_drawing_use_quad(void);

/* Binds a new RGBA texture with linear filters. `pixels` may be NULL. */
void db_drawing_use_texture(GLsizei width, GLsizei height, const GLubyte *pixels, GLint wrap);

/* Opaque RGBA noise, which no texture compression can shrink. The caller frees it. NULL after db_fail(). */
GLubyte *db_drawing_noise(size_t pixels);

/* Draws the quad over this many rows of the target, starting again at the bottom whenever it is full. */
void db_drawing_cover_rows(GLsizei width, GLsizei height, int64_t rows);

/* Fails if GL has recorded an error or the bottom row of the target is blank: a driver that draws nothing is fast. */
bool db_drawing_verify(GLsizei width, const char *doing);

#endif
