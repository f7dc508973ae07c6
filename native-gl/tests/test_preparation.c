/* The unmeasured start of a launch, which its cases make side by side. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/json.h"
#include "cases.h"
#include "check.h"
#include "compiler/schedule.h"
#include "gl/loader.h"

#define VERTEX "attribute vec4 a${NAME}; void main() { gl_Position = a${NAME} * ${NUMBER}; } // trigger\n"
#define FRAGMENT "void main() { gl_FragColor = vec4(${NUMBER}); }\n"
#define MEETING "preparation-meeting"
#define CALLS "preparation-calls"

static struct db_case cases[] = {
    PAIR("one", DB_CASE_VALID, VERTEX, FRAGMENT),
    PAIR("other", DB_CASE_VALID, VERTEX, FRAGMENT),
};

static char output[16384];

static void launch(const char *fault, double timeout_s) {
    struct db_worker_settings settings = {.gl = {.gl_library = TEST_GL_LIBRARY, .gl_api = "auto", .surface = "auto"},
                                          .timeout_s = timeout_s};
    setenv("TEST_GL_FAULT", fault, 1);
    unlink(MEETING);
    FILE *stream = fmemopen(output, sizeof output, "w");
    db_json_write_to(stream);
    CHECK(db_schedule_run(&(struct db_plan){.cases = cases, .count = DB_COUNT(cases)}, &settings, 1));
    fclose(stream);
}

static void check_both_measured(void) {
    CHECK_CONTAINS(output, "\"one\",\"vertexCompileNs\":[");
    CHECK_CONTAINS(output, "\"other\",\"vertexCompileNs\":[");
}

static int links(void) {
    FILE *calls = fopen(CALLS, "r");
    CHECK(calls);
    int count = 0;
    for (char line[64]; fgets(line, sizeof line, calls);) {
        count += strncmp(line, "link", 4) == 0;
    }
    fclose(calls);
    return count;
}

static void should_compile_a_slow_case_once_before_its_sample(void) {
    unlink(CALLS);
    setenv("TEST_GL_CALLS", CALLS, 1);
    setenv("TEST_GL_DELAY", "link:40", 1);
    launch("", 60);
    check_both_measured();
    CHECK(!strstr(output, "startFailure"));
    CHECK(links() == 2 * 3); /* The dummy, the first compilation and the sample. */
    unsetenv("TEST_GL_CALLS");
    unsetenv("TEST_GL_DELAY");
}

/* Without the other case at work, a first compilation would wait at the meeting until it counted as hung. */
static void should_not_blame_a_case_for_failing_beside_another(const char *fault, const char *told) {
    setenv("TEST_GL_MEETING", MEETING, 1);
    launch(fault, 60);
    check_both_measured();
    CHECK_CONTAINS(output, told);
    struct stat meeting;
    CHECK(stat(MEETING, &meeting) == 0 && meeting.st_size > 2);
    unsetenv("TEST_GL_MEETING");
}

static void should_report_each_hang_when_all_hang(void) {
    launch("hang", 0.1);
    CHECK_CONTAINS(output, "\"one\",\"error\":\"the driver hung");
    CHECK_CONTAINS(output, "\"other\",\"error\":\"the driver hung");
    CHECK_CONTAINS(output, "\"done\":200,\"total\":200");
}

int main(void) {
    if (!db_load_egl(NULL)) {
        puts(db_failure());
        return SKIPPED;
    }
    setenv("TEST_GL_ONLY", "trigger", 1);
    should_compile_a_slow_case_once_before_its_sample();
    should_report_each_hang_when_all_hang();
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 1) {
        should_not_blame_a_case_for_failing_beside_another("crash",
                                                           "\"startFailure\":\"the driver crashed with signal");
        should_not_blame_a_case_for_failing_beside_another("reject",
                                                           "\"startFailure\":\"the vertex shader did not compile");
    }
    return 0;
}
