#include <unistd.h>

#include "base/json.h"
#include "cases.h"
#include "check.h"
#include "compiler/schedule.h"
#include "gl/loader.h"

#define VERTEX "attribute vec4 a${NAME}; void main() { gl_Position = a${NAME} * ${NUMBER}; }\n"
#define FRAGMENT "void main() {${SPACE} gl_FragColor = vec4(${NUMBER}); }\n"

static struct db_case cases[] = {
    PAIR("cached", DB_CASE_CACHE, VERTEX, FRAGMENT),
    PAIR("crashing", DB_CASE_VALID, VERTEX, FRAGMENT "// trigger\n"),
    PAIR("broken", DB_CASE_VALID, VERTEX, "void main() { undeclared = 1; }\n"),
    PAIR("accepted", DB_CASE_INVALID, VERTEX, FRAGMENT),
    PAIR("invalid", DB_CASE_INVALID, VERTEX "`\n", FRAGMENT "`\n"),
};

static int numbers_after(const char *output, const char *start) {
    const char *at = strstr(output, start);
    CHECK(at);
    int count = 1;
    for (at += strlen(start); *at != ']'; at++) {
        count += *at == ',';
    }
    return count;
}

int main(void) {
    if (!db_load_egl(NULL)) {
        puts(db_failure());
        return SKIPPED;
    }
    char folder[] = "cache-XXXXXX";
    CHECK(mkdtemp(folder));
    unsetenv("MESA_SHADER_CACHE_DISABLE");
    setenv("TEST_GL_FAULT", "crash", 1);
    setenv("TEST_GL_ONLY", "trigger", 1);
    struct db_worker_settings settings = {.gl = {.gl_library = TEST_GL_LIBRARY, .gl_api = "auto", .surface = "auto"},
                                          .cache_folder = folder,
                                          .timeout_s = 60};
    static char output[16384];
    FILE *stream = fmemopen(output, sizeof output, "w");
    db_json_write_to(stream);

    CHECK(db_schedule_run(&(struct db_plan){.cases = cases, .count = DB_COUNT(cases)}, &settings, 3));

    fclose(stream);
    CHECK_CONTAINS(output, "\"crashing\",\"error\":\"the driver crashed with signal 11");
    CHECK_CONTAINS(output, "\"broken\",\"error\":\"the fragment shader did not compile: ");
    CHECK_CONTAINS(output, "undeclared");
    CHECK_CONTAINS(output, "\"accepted\",\"error\":\"the vertex shader is invalid, but compiled");
    CHECK(numbers_after(output, "\"cached\",\"vertexCompileNs\":[") == 3);
    CHECK(numbers_after(output, "\"invalid\",\"vertexCompileNs\":[") == 3);
    CHECK_CONTAINS(output, "\"done\":500,\"total\":500");
    CHECK(rmdir(folder) == 0);
    return 0;
}
