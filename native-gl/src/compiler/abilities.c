#include "compiler/abilities.h"

#include <stdio.h>
#include <string.h>

#include "base/failure.h"
#include "base/json.h"
#include "compiler/gl_constants.h"

enum { NAME_SIZE = 256 };

#define LIMIT(name)                                                                                                    \
    { #name, name }

/* What a .shader_test may ask for, and a program cannot be linked without. A driver may have 0 of the last three kinds.
 */
static const struct {
    const char *name;
    GLenum query;
} limits[] = {
    LIMIT(GL_MAX_VERTEX_ATTRIBS),
    LIMIT(GL_MAX_VERTEX_UNIFORM_COMPONENTS),
    LIMIT(GL_MAX_VERTEX_OUTPUT_COMPONENTS),
    LIMIT(GL_MAX_VARYING_COMPONENTS),
    LIMIT(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS),
    LIMIT(GL_MAX_VERTEX_ATOMIC_COUNTERS),
    LIMIT(GL_MAX_TESS_CONTROL_ATOMIC_COUNTERS),
    LIMIT(GL_MAX_TESS_EVALUATION_ATOMIC_COUNTERS),
    LIMIT(GL_MAX_GEOMETRY_ATOMIC_COUNTERS),
    LIMIT(GL_MAX_FRAGMENT_ATOMIC_COUNTERS),
    LIMIT(GL_MAX_VERTEX_ATOMIC_COUNTER_BUFFERS),
    LIMIT(GL_MAX_TESS_CONTROL_ATOMIC_COUNTER_BUFFERS),
    LIMIT(GL_MAX_TESS_EVALUATION_ATOMIC_COUNTER_BUFFERS),
    LIMIT(GL_MAX_GEOMETRY_ATOMIC_COUNTER_BUFFERS),
    LIMIT(GL_MAX_FRAGMENT_ATOMIC_COUNTER_BUFFERS),
    LIMIT(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS),
    LIMIT(GL_MAX_TESS_CONTROL_SHADER_STORAGE_BLOCKS),
    LIMIT(GL_MAX_TESS_EVALUATION_SHADER_STORAGE_BLOCKS),
    LIMIT(GL_MAX_GEOMETRY_SHADER_STORAGE_BLOCKS),
    LIMIT(GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS),
};

/* A context that does not know a limit leaves the value alone. */
static void report_limits(void) {
    for (size_t i = 0; i < DB_COUNT(limits); i++) {
        GLint value = -1;
        db_gl.GetIntegerv(limits[i].query, &value);
        if (value >= 0) {
            db_json_begin("limit");
            db_json_string("name", limits[i].name);
            db_json_int("value", value);
            db_json_end();
        }
    }
}

/* Takes names with spaces between them. */
static void report_extensions(const GLubyte *names) {
    for (const char *at = names ? (const char *)names : ""; *(at += strspn(at, " ")); at += strcspn(at, " ")) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, " "), at);
        db_json_begin("extension");
        db_json_string("name", name);
        db_json_end();
    }
}

void db_abilities_report(const struct db_common_options *options, enum db_language language) {
    struct db_context context;
    if (!db_context_init_for(&context, options, language)) {
        db_json_begin("absent");
        db_json_string("reason", db_failure());
        db_json_end();
        return;
    }
    db_context_report(&context);
    /* The core profile has dropped the one long string. */
    if (context.gl3 && db_gl.GetStringi) {
        GLint count = 0;
        db_gl.GetIntegerv(GL_NUM_EXTENSIONS, &count);
        for (GLint i = 0; i < count; i++) {
            report_extensions(db_gl.GetStringi(GL_EXTENSIONS, (GLuint)i));
        }
    } else {
        report_extensions(db_gl.GetString(GL_EXTENSIONS));
    }
    report_limits();
}
