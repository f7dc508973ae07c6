#include "base/clock.h"
#include "check.h"
#include "compiler/disturbance.h"

static void should_set_slow_turns_aside_until_patience_ends(void) {
    struct db_disturbance disturbance = {0};
    CHECK(db_disturbance_judge(&disturbance, 100, 1, 1) == DB_UNDISTURBED);
    CHECK(db_disturbance_judge(&disturbance, 130, 1, 2) == DB_UNDISTURBED);
    int set_aside = 0;
    while (set_aside < 100 && db_disturbance_judge(&disturbance, 170, DB_NS_PER_S, 3) == DB_DISTURBED) {
        set_aside++;
    }
    CHECK(set_aside == 5);
    CHECK(db_disturbance_limit_ns(&disturbance) == INT64_MAX);
}

static void should_notice_that_a_launch_began_disturbed(int64_t elapsed_ns, enum db_conditions expected) {
    struct db_disturbance disturbance = {0};
    CHECK(db_disturbance_judge(&disturbance, 170, 1, 1) == DB_UNDISTURBED);
    CHECK(db_disturbance_judge(&disturbance, 100, 1, elapsed_ns) == expected);
    CHECK(db_disturbance_judge(&disturbance, 170, 1, elapsed_ns) == DB_DISTURBED);
}

int main(void) {
    CHECK(db_probe_ns() > 10000); /* The loop was not optimized away. */
    should_set_slow_turns_aside_until_patience_ends();
    should_notice_that_a_launch_began_disturbed(DB_NS_PER_S, DB_DISTURBED_UNTIL_NOW);
    should_notice_that_a_launch_began_disturbed(60 * DB_NS_PER_S, DB_UNDISTURBED);
    return 0;
}
