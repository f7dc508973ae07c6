/* Desktop GLSL and the further stages, as one side of a pair, whose one worker must change its context. */
#include <unistd.h>

#include "base/json.h"
#include "cases.h"
#include "check.h"
#include "compiler/abilities.h"
#include "compiler/half.h"
#include "gl/loader.h"

#define CORE "#version 430 core\n"
#define VERTEX                                                                                                         \
    { DB_VERTEX, CORE "in vec4 a; void main() { gl_Position = a; }" }
#define FRAGMENT                                                                                                       \
    { DB_FRAGMENT, CORE "out vec4 c; void main() { c = vec4(${NUMBER}); }" }
#define GEOMETRY(input, blocks)                                                                                        \
    {                                                                                                                  \
        DB_GEOMETRY, CORE "layout(" input ") in; layout(points, max_vertices = 1) out;" blocks                         \
                          "void main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); }"                          \
    }

/* A separable program must declare these itself. */
#define BLOCKS "in gl_PerVertex { vec4 gl_Position; } gl_in[]; out gl_PerVertex { vec4 gl_Position; };"

static struct db_case cases[] = {
    {.name = "legacy",
     .language = DB_GLSL_COMPATIBILITY,
     SHADERS({DB_VERTEX, "void main() { gl_Position = ftransform(); }"},
             {DB_FRAGMENT, "uniform sampler1D a; uniform sampler2DRect b;"
                           "void main() { gl_FragColor = texture1D(a, 0.5) + texture2DRect(b, vec2(1)); }"})},
    {.name = "adjacency", .language = DB_GLSL_CORE, SHADERS(VERTEX, GEOMETRY("triangles_adjacency", ""), FRAGMENT)},
    {.name = "patches",
     .language = DB_GLSL_CORE,
     SHADERS(VERTEX, {DB_TESS_EVALUATION, CORE "layout(isolines) in; void main() { gl_Position = gl_TessCoord.xyzz; }"},
             GEOMETRY("lines", ""), FRAGMENT)},
    {.name = "alone",
     .language = DB_GLSL_CORE,
     .use = DB_USE_NONE,
     .separable = true,
     SHADERS(GEOMETRY("points", BLOCKS))},
    {.name = "compute",
     .use = DB_USE_DISPATCH,
     SHADERS({DB_COMPUTE, "#version 310 es\nlayout(local_size_x = 4) in; layout(std430) buffer B { float x[]; };"
                          "void main() { x[gl_LocalInvocationIndex] = ${NUMBER}; }"})},
};

static char output[1 << 16];

int main(void) {
    if (!db_load_egl(NULL)) {
        puts(db_failure());
        return SKIPPED;
    }
    struct db_worker_settings settings = {.gl = {.gl_api = "auto", .surface = "auto"}, .timeout_s = 60};
    FILE *stream = fmemopen(output, sizeof output, "w");
    db_json_write_to(stream);

    CHECK(db_half_run(&(struct db_plan){.cases = cases, .count = DB_COUNT(cases)}, &settings,
                      (struct db_half){.turns = "1,1,1,1,1"}));
    db_abilities_report(&(struct db_common_options){.gl_api = "gles", .surface = "auto"}, DB_GLSL_CORE);
    db_abilities_report(&settings.gl, DB_GLSL_CORE);

    fclose(stream);
    CHECK_CONTAINS(output, "\"compute\",\"computeCompileNs\":[");
    CHECK_CONTAINS(output, "\"tessEvaluationCompileNs\":[");
    const char *alone = strstr(output, "\"alone\",\"geometryCompileNs\":[");
    CHECK(alone && strstr(alone, "linkNs") < strchr(alone, '\n') &&
          strstr(alone, "specializationNs") > strchr(alone, '\n'));
    CHECK_CONTAINS(output, "core profile could be made: DEVBENCH_GL_API allows only OpenGL ES");
    CHECK_CONTAINS(output, "\"api\":\"core\"");
    CHECK_CONTAINS(output, "{\"type\":\"limit\",\"name\":\"GL_MAX_VERTEX_ATTRIBS\",\"value\":");
    CHECK_CONTAINS(output, "{\"type\":\"extension\",\"name\":\"GL_ARB_compute_shader\"}");
    _exit(0);
}
