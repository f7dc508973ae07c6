#include <math.h>

#include "base/json.h"
#include "check.h"
#include "commands.h"
#include "yardstick/yardstick.h"

static void should_leave_out_a_rising_clock_and_other_programs_turns(void) {
    int64_t times_ns[] = {900, 800, 700, 100, 4000, 101, 99, 4000, 100};
    CHECK(db_yardstick_slice_ns(times_ns, DB_COUNT(times_ns)) == 100);
}

static void should_share_the_work_by_speed_and_within_a_limit(void) {
    const double big_and_little_ns[] = {100000, 300000};
    CHECK(fabs(db_yardstick_ms(big_and_little_ns, 2, 2) - 75) < 1e-9);
    CHECK(fabs(db_yardstick_ms(big_and_little_ns, 2, 0.5) - 300) < 1e-9);
}

static void should_report_a_time(void) {
    char output[256] = "";
    FILE *stream = fmemopen(output, sizeof output, "w");
    db_json_write_to(stream);
    CHECK(db_yardstick_main(2, (char *[]){"yardstick", "--duration-ms=1", NULL}) == DB_EXIT_OK);
    fclose(stream);
    double millis = 0;
    CHECK(sscanf(output, "{\"type\":\"yardstick\",\"millis\":%lf}", &millis) == 1);
    CHECK(millis > 0);
}

int main(void) {
    should_leave_out_a_rising_clock_and_other_programs_turns();
    should_share_the_work_by_speed_and_within_a_limit();
    should_report_a_time();
    return 0;
}
