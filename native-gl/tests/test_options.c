#include "base/options.h"
#include "check.h"

static int64_t count = 7;
static double share;
static struct db_common_options common;

static bool parse(char *first, char *second) {
    const struct db_option options[] = {
        {"--count", "", .integer = &count, .min = 1, .max = 10},
        {"--share", "", .number = &share, .min = 0, .max = 1},
    };
    char *argv[] = {"test", first, second};
    return db_options_parse(second ? 3 : 2, argv, options, DB_COUNT(options), &common);
}

static void should_take_both_forms_and_keep_defaults(void) {
    CHECK(parse("--share=0.5", NULL) && share == 0.5 && count == 7 && !common.gl_library);
    CHECK(parse("--count", "10") && count == 10);
    CHECK(parse("--gl-library", "a=b c.so") && strcmp(common.gl_library, "a=b c.so") == 0);
    CHECK(parse("--gl-api=gl", NULL) && strcmp(common.gl_api, "gl") == 0);
}

static void should_say_what_is_wrong(void) {
    static char *const cases[][3] = {
        {"--count", "11", "whole number from 1 to 10"},
        {"--count", "1.5", "not '1.5'"},
        {"--count=", NULL, "not ''"},
        {"--share", "nan", "number from 0 to 1"},
        {"--count", NULL, "needs a value"},
        {"--cou", "1", "unknown option"},
        {"--gl-api", "g", "auto|gles|gl"},
        {"--watch-stdin=1", NULL, "takes no value"},
    };
    for (size_t i = 0; i < DB_COUNT(cases); i++) {
        CHECK(!parse(cases[i][0], cases[i][1]));
        CHECK_CONTAINS(db_failure(), cases[i][2]);
    }
}

int main(void) {
    should_take_both_forms_and_keep_defaults();
    should_say_what_is_wrong();
    return 0;
}
