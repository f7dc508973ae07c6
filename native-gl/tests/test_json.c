#include <math.h>

#include "base/json.h"
#include "check.h"

static char written[512];

static FILE *capture(void) {
    FILE *stream = fmemopen(written, sizeof written, "w");
    CHECK(stream);
    db_json_write_to(stream);
    return stream;
}

static void should_write_one_object_a_line(void) {
    FILE *stream = capture();
    db_json_begin("sample");
    db_json_int("big", INT64_C(-9007199254740993));
    db_json_bool("on", true);
    db_json_string("none", NULL);
    db_json_ints("counts", (const int64_t[]){1, 2}, 2);
    db_json_doubles("times", (const double[]){0.25, NAN, INFINITY}, 3);
    db_json_end();
    db_json_progress(1, 4);
    fclose(stream);
    CHECK(strcmp(written, "{\"type\":\"sample\",\"big\":-9007199254740993,\"on\":true,\"none\":null,\"counts\":[1,2],"
                          "\"times\":[0.25,null,null]}\n{\"type\":\"progress\",\"done\":1,\"total\":4}\n") == 0);
}

static void should_keep_utf8_and_replace_other_bytes(void) {
    FILE *stream = capture();
    db_json_begin("log");
    db_json_string("text", "\"a\\\n\xC3\xA9\xF0\x9F\x99\x82|\xFF|\xED\xA0\x80|\xE2\x82");
    db_json_end();
    fclose(stream);
    CHECK_CONTAINS(written,
                   "\"\\\"a\\\\\\u000a\xC3\xA9\xF0\x9F\x99\x82|\\ufffd|\\ufffd\\ufffd\\ufffd|\\ufffd\\ufffd\"}");
}

int main(void) {
    should_write_one_object_a_line();
    should_keep_utf8_and_replace_other_bytes();
    return 0;
}
