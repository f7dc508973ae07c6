#ifndef DB_COMPILER_VALUE_TYPES_H
#define DB_COMPILER_VALUE_TYPES_H

#include "gl/api.h"

/* A GLSL scalar, vector or matrix type. A vector is one column. */
struct db_value_type {
    GLenum type;
    GLenum scalar; /* GL_FLOAT, GL_UNSIGNED_INT, or GL_INT, which stands for booleans too. */
    int columns;
    int rows;
};

union db_scalar {
    GLfloat as_float;
    GLint as_int;
};

/* NULL for samplers, images and the like. */
const struct db_value_type *db_value_type_of(GLenum type);

/*
 * What we feed a uniform with: identity matrices, one half for other floats and 1 for integers. These keep a quad on
 * the screen, divisions defined and loops short in most shaders.
 */
union db_scalar db_value_at(const struct db_value_type *type, int column, int row);

#endif
