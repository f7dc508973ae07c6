#include "compiler/blocks.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "compiler/gl_constants.h"
#include "compiler/value_types.h"

enum { MAX_BLOCKS = 96, STAGING_SIZE = 65536 };

static GLuint buffers[MAX_BLOCKS];
static unsigned char staging[STAGING_SIZE];

static void bind_zeros(GLenum target, GLenum limit) {
    GLint bindings = 0;
    db_gl.GetIntegerv(limit, &bindings);
    if (db_gl.GetError() != GL_NO_ERROR || bindings == 0) {
        return; /* Before OpenGL ES 3.1. */
    }
    GLuint buffer;
    db_gl.GenBuffers(1, &buffer);
    db_gl.BindBuffer(target, buffer);
    db_gl.BufferData(target, sizeof staging, staging, GL_DYNAMIC_DRAW);
    for (GLint i = 0; i < bindings; i++) {
        db_gl.BindBufferBase(target, (GLuint)i, buffer);
    }
}

void db_blocks_init(void) {
    db_gl.GenBuffers(MAX_BLOCKS, buffers);
    bind_zeros(GL_SHADER_STORAGE_BUFFER, GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS);
    bind_zeros(GL_ATOMIC_COUNTER_BUFFER, GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS);
}

static GLint property(GLuint program, GLuint uniform, GLenum name) {
    GLint value = -1;
    db_gl.GetActiveUniformsiv(program, 1, &uniform, name, &value);
    return value;
}

static void stage_member(GLuint program, GLuint uniform) {
    GLint elements = 0;
    GLenum gl_type = 0;
    char name[1];
    db_gl.GetActiveUniform(program, uniform, sizeof name, NULL, &elements, &gl_type, name);
    const struct db_value_type *type = db_value_type_of(gl_type);
    int64_t start = property(program, uniform, GL_UNIFORM_OFFSET);
    int64_t array_stride = property(program, uniform, GL_UNIFORM_ARRAY_STRIDE);
    int64_t matrix_stride = property(program, uniform, GL_UNIFORM_MATRIX_STRIDE);
    bool row_major = type && type->columns > 1 && property(program, uniform, GL_UNIFORM_IS_ROW_MAJOR) == GL_TRUE;
    for (int i = 0; type && i < elements * type->columns * type->rows; i++) {
        int row = i % type->rows, column = i / type->rows % type->columns, element = i / type->rows / type->columns;
        union db_scalar value = db_value_at(type, column, row);
        int64_t offset = start + element * array_stride + (row_major ? row : column) * matrix_stride +
                         (row_major ? column : row) * (int64_t)sizeof value;
        if (offset >= 0 && offset <= (int64_t)(sizeof staging - sizeof value)) {
            memcpy(staging + offset, &value, sizeof value);
        }
    }
}

void db_blocks_set(GLuint program) {
    GLint blocks = 0, uniforms = 0;
    db_gl.GetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
    db_gl.GetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLint block = 0; block < blocks && block < MAX_BLOCKS; block++) {
        for (GLuint uniform = 0; uniform < (GLuint)uniforms; uniform++) {
            if (property(program, uniform, GL_UNIFORM_BLOCK_INDEX) == block) {
                stage_member(program, uniform);
            }
        }
        /* The elements of an array of blocks follow each other and share the first one's members, still staged. */
        GLint size = 0;
        db_gl.GetActiveUniformBlockiv(program, (GLuint)block, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        db_gl.BindBufferBase(GL_UNIFORM_BUFFER, (GLuint)block, buffers[block]);
        db_gl.BufferData(GL_UNIFORM_BUFFER, size, size <= STAGING_SIZE ? staging : NULL, GL_DYNAMIC_DRAW);
        db_gl.UniformBlockBinding(program, (GLuint)block, (GLuint)block);
    }
}
