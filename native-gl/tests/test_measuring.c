/* Whole runs of unit-rate and system-load, so that the sanitizers see them. The runner's tests check the numbers. */
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/json.h"
#include "check.h"
#include "commands.h"

static char output[1 << 16];

#define RUN(subcommand, ...) run(subcommand, (char *[]){#subcommand, __VA_ARGS__, NULL})

static enum db_exit run(enum db_exit (*subcommand)(int, char **), char **argv) {
    int argc = 0;
    while (argv[argc]) {
        argc++;
    }
    FILE *stream = fmemopen(output, sizeof output, "w");
    db_json_write_to(stream);
    enum db_exit status = subcommand(argc, argv);
    fclose(stream);
    return status;
}

static void should_count_a_flood_of_lines(void) {
    CHECK(RUN(db_unit_rate_main, "--command=yes", "--samples=15", "--warmup-samples=0") == DB_EXIT_OK);
    CHECK_CONTAINS(output, "\"counted\":\"lines\"");
    CHECK(!strstr(output, "timesNs"));
}

static void should_read_dumpsys_past_zero_bytes(void) {
    char folder[] = "android-XXXXXX";
    char path[4096];
    CHECK(mkdtemp(folder));
    snprintf(path, sizeof path, "%s:%s", folder, getenv("PATH"));
    CHECK(setenv("PATH", path, 1) == 0);
    snprintf(path, sizeof path, "%s/dumpsys", folder);
    FILE *script = fopen(path, "w");
    CHECK(script);
    fputs("#!/bin/sh\nprintf '\\0** Graphics info for pid 5 **\\nFailure while dumping %s\\n' \"$*\"\n", script);
    CHECK(fclose(script) == 0 && chmod(path, 0700) == 0);
    enum db_exit status = RUN(db_unit_rate_main, "--app=a.b", "--drive=true", "--samples=1", "--warmup-samples=0");
    CHECK(unlink(path) == 0 && rmdir(folder) == 0 && status == DB_EXIT_FAILURE);
    CHECK_CONTAINS(db_failure(), "had no frame table");
    CHECK_CONTAINS(db_failure(), "Failure while dumping gfxinfo a.b framestats");
}

static void should_begin_and_end_with_the_probe_alone(void) {
    CHECK(RUN(db_system_load_main, "--workload=duty-cycle", "--share=1", "--rounds=1", "--phase-ms=600",
              "--warmup-ms=50") == DB_EXIT_OK);
    const char *loaded = strstr(output, "\"loaded\":true");
    CHECK(loaded && strstr(output, "\"loaded\":false") < loaded);
    CHECK_CONTAINS(loaded, "\"plannedNs\":600000000,");
    CHECK_CONTAINS(loaded, "\"loaded\":false");
}

static void should_report_the_gl_libraries_of_descendants(void) {
    /* Under a sanitizer, the library brings a runtime that would refuse to be loaded after it. */
    CHECK(setenv("ASAN_OPTIONS", "verify_asan_link_order=0", 1) == 0);
    /* LD_PRELOAD cannot hold a path with a space. */
    CHECK(RUN(db_unit_rate_main,
              "--command=(cd \"$(dirname '" TEST_GL_LIBRARY "')\"; LD_PRELOAD=./libtest_gl.so sleep 60 &); yes",
              "--gl-library=" TEST_GL_LIBRARY, "--samples=5", "--warmup-samples=0", "--inspect") == DB_EXIT_OK);
    CHECK_CONTAINS(output, "libtest_gl.so\"}\n{\"type\":\"loaded\",\"given\":true,\"complete\":false}");

    CHECK(RUN(db_unit_rate_main, "--command=yes", "--gl-library=" TEST_GL_LIBRARY, "--samples=3", "--warmup-samples=0",
              "--inspect") == DB_EXIT_OK);
    CHECK_CONTAINS(output, "\"given\":false,\"complete\":true");
}

int main(void) {
    should_count_a_flood_of_lines();
    should_read_dumpsys_past_zero_bytes();
    should_begin_and_end_with_the_probe_alone();
    /* qemu-user has no subreapers, and its children cannot load our library. */
    if (prctl(PR_SET_CHILD_SUBREAPER, 0) == 0) {
        should_report_the_gl_libraries_of_descendants();
    }
    return 0;
}
