/* GLSL ES 1.00 in a core context. */
#include <unistd.h>

#include "check.h"
#include "gl/program.h"

#define EXTENSION "#extension GL_OES_standard_derivatives : enable\n"
#define MAIN "void main() { gl_FragColor = vec4(dFdx(gl_FragCoord.x)); }\n"

static const char vertex[] = "void main() { gl_Position = vec4(0.0); }\n";

int main(void) {
    struct db_context context;
    if (!db_context_init(&context, &(struct db_common_options){.gl_api = "gl", .surface = "auto"})) {
        puts(db_failure());
        return SKIPPED;
    }
    CHECK(db_program_build(&context, vertex, "#version 100\n// Edges\n" EXTENSION MAIN));
    CHECK(db_program_build(&context, vertex,
                           "#if 1\n  " EXTENSION "#endif\n#ifdef GL_ES\nprecision mediump float;\n#endif\n" MAIN));
    CHECK(db_program_build(&context, vertex, "#if 1\n" MAIN "#endif\n"));

    CHECK(!db_program_build(&context, vertex, EXTENSION MAIN "float wrong = typo;\n"));
    /* Mesa and NVIDIA each have their own way to name a line. */
    CHECK(strstr(db_failure(), "0:3(") || strstr(db_failure(), "0(3)"));
    CHECK(!db_program_build(&context, vertex, MAIN "float wrong = typo;\n"));
    CHECK(strstr(db_failure(), "0:2(") || strstr(db_failure(), "0(2)"));
    _exit(0);
}
