#include "compiler/value_types.h"

#include <stddef.h>

#include "base/failure.h"
#include "compiler/gl_constants.h"

static const struct db_value_type types[] = {
    {GL_FLOAT, GL_FLOAT, 1, 1},
    {GL_FLOAT_VEC2, GL_FLOAT, 1, 2},
    {GL_FLOAT_VEC3, GL_FLOAT, 1, 3},
    {GL_FLOAT_VEC4, GL_FLOAT, 1, 4},
    {GL_INT, GL_INT, 1, 1},
    {GL_INT_VEC2, GL_INT, 1, 2},
    {GL_INT_VEC3, GL_INT, 1, 3},
    {GL_INT_VEC4, GL_INT, 1, 4},
    {GL_BOOL, GL_INT, 1, 1},
    {GL_BOOL_VEC2, GL_INT, 1, 2},
    {GL_BOOL_VEC3, GL_INT, 1, 3},
    {GL_BOOL_VEC4, GL_INT, 1, 4},
    {GL_UNSIGNED_INT, GL_UNSIGNED_INT, 1, 1},
    {GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT, 1, 2},
    {GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT, 1, 3},
    {GL_UNSIGNED_INT_VEC4, GL_UNSIGNED_INT, 1, 4},
    {GL_FLOAT_MAT2, GL_FLOAT, 2, 2},
    {GL_FLOAT_MAT2x3, GL_FLOAT, 2, 3},
    {GL_FLOAT_MAT2x4, GL_FLOAT, 2, 4},
    {GL_FLOAT_MAT3x2, GL_FLOAT, 3, 2},
    {GL_FLOAT_MAT3, GL_FLOAT, 3, 3},
    {GL_FLOAT_MAT3x4, GL_FLOAT, 3, 4},
    {GL_FLOAT_MAT4x2, GL_FLOAT, 4, 2},
    {GL_FLOAT_MAT4x3, GL_FLOAT, 4, 3},
    {GL_FLOAT_MAT4, GL_FLOAT, 4, 4},
};

const struct db_value_type *db_value_type_of(GLenum type) {
    for (size_t i = 0; i < DB_COUNT(types); i++) {
        if (types[i].type == type) {
            return &types[i];
        }
    }
    return NULL;
}

union db_scalar db_value_at(const struct db_value_type *type, int column, int row) {
    if (type->scalar != GL_FLOAT) {
        return (union db_scalar){.as_int = 1};
    }
    return (union db_scalar){.as_float = type->columns == 1 ? 0.5f : column == row ? 1.0f : 0.0f};
}
