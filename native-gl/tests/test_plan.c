#include <unistd.h>

#include "check.h"
#include "compiler/plan.h"

static const char whole[] = "devbench-plan\0one\0valid\0vertex\ntext\0\0two\0whitespace\0v\0f\0end";

static bool read_bytes(struct db_plan *plan, const char *bytes, size_t size) {
    char path[] = "plan-XXXXXX";
    int file = mkstemp(path);
    CHECK(file >= 0 && write(file, bytes, size) == (ssize_t)size && close(file) == 0);
    bool read = db_plan_read(plan, path);
    unlink(path);
    return read;
}

static void should_read_every_case(void) {
    struct db_plan plan;
    CHECK(read_bytes(&plan, whole, sizeof whole) && plan.count == 2);
    CHECK(strcmp(plan.cases[0].vertex, "vertex\ntext") == 0 && plan.cases[0].fragment[0] == '\0');
    CHECK(strcmp(plan.cases[1].name, "two") == 0 && plan.cases[1].kind == DB_CASE_WHITESPACE);
    db_plan_destroy(&plan);
}

static void should_refuse_a_plan_that_is_cut_anywhere(void) {
    struct db_plan plan;
    for (size_t size = 0; size < sizeof whole; size++) {
        CHECK(!read_bytes(&plan, whole, size));
    }
}

static void should_say_what_is_wrong(void) {
    static const char unknown[] = "devbench-plan\0one\0odd\0v\0f\0end";
    struct db_plan plan;
    CHECK(!read_bytes(&plan, unknown, sizeof unknown));
    CHECK_CONTAINS(db_failure(), "unknown kind 'odd'");
    CHECK(!db_plan_read(&plan, "."));
    CHECK_CONTAINS(db_failure(), "not a readable file");
}

int main(void) {
    should_read_every_case();
    should_refuse_a_plan_that_is_cut_anywhere();
    should_say_what_is_wrong();
    return 0;
}
