#include "compiler/iteration.h"

#include <stdlib.h>

#include "base/failure.h"
#include "compiler/inputs.h"
#include "compiler/stopwatch.h"
#include "gl/program.h"

/* GLSL ES lets a driver put errors off until linking. An invalid case has nothing to measure there. */
#define ACCEPTED "is invalid, but compiled (if the driver reports errors only on linking, leave out the invalid cases)"

struct build {
    struct db_source sources[2]; /* By phase: vertex, fragment. */
    GLuint shaders[2];
    GLuint program;
};

int64_t db_timing_total_ns(const struct db_timing *timing) {
    int64_t total = 0;
    for (int phase = 0; phase < DB_PHASE_COUNT; phase++) {
        total += timing->ns[phase];
    }
    return total;
}

static bool time_compilation(struct build *build, bool valid, struct db_timing *timing) {
    for (int phase = DB_VERTEX_COMPILE; phase <= DB_FRAGMENT_COMPILE; phase++) {
        struct db_stopwatch start = db_stopwatch_start();
        bool compiled = db_shader_compile(&build->sources[phase], &build->shaders[phase]);
        timing->ns[phase] = db_stopwatch_read_ns(start);
        if (compiled != valid) {
            return db_shader_fail(build->shaders[phase], build->sources[phase].stage,
                                  valid ? "did not compile" : ACCEPTED);
        }
    }
    return true;
}

static bool time_link(struct build *build, struct db_timing *timing) {
    struct db_stopwatch start = db_stopwatch_start();
    build->program = db_gl.CreateProgram();
    bool linked = db_program_link(build->program, build->shaders[0], build->shaders[1]);
    timing->ns[DB_LINK] = db_stopwatch_read_ns(start);
    return linked || db_program_fail(build->program);
}

static int64_t time_draw(const struct db_context *context, GLuint program) {
    struct db_stopwatch start = db_stopwatch_start();
    db_gl.UseProgram(program);
    db_inputs_set(context, program);
    db_gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    db_gl_wait();
    return db_stopwatch_read_ns(start);
}

/* What the first draw takes beyond the second is compilation that the driver put off. */
static bool time_specialization(const struct db_context *context, GLuint program, struct db_timing *timing) {
    int64_t first = time_draw(context, program);
    int64_t second = time_draw(context, program);
    timing->ns[DB_SPECIALIZATION] = first > second ? first - second : 0;
    return db_gl_check("drawing");
}

static void destroy(const struct build *build) {
    db_gl.UseProgram(0);
    db_gl.DeleteProgram(build->program);
    db_gl.DeleteShader(build->shaders[0]);
    db_gl.DeleteShader(build->shaders[1]);
    /* A driver with a thread of its own must not still be deleting when the next iteration's clock starts. */
    db_gl.Finish();
}

bool db_iteration_measure(const struct db_context *context, const struct db_case *of, struct db_variant variant,
                          struct db_timing *timing) {
    *timing = (struct db_timing){0};
    char *vertex = db_variant_expand(of->vertex, variant);
    char *fragment = db_variant_expand(of->fragment, variant);
    bool measured = vertex && fragment;
    if (measured) {
        struct build build = {.sources = {db_source_for(context, GL_VERTEX_SHADER, vertex),
                                          db_source_for(context, GL_FRAGMENT_SHADER, fragment)}};
        bool valid = of->kind != DB_CASE_INVALID;
        measured = time_compilation(&build, valid, timing);
        if (measured && valid) {
            measured = time_link(&build, timing) && time_specialization(context, build.program, timing);
        }
        destroy(&build);
    }
    free(vertex);
    free(fragment);
    return measured;
}
