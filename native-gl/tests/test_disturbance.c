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

static int slow_probes;

static int64_t slow_at_first(void) {
    return slow_probes-- > 0 ? 170 : 100;
}

static int64_t slow_throughout(void) {
    return 170;
}

/* A machine that stalls this test can end the patience early, but not every time. */
static bool waits_out_a_slow_instant(int64_t turn_ns) {
    bool calm = false;
    for (int tried = 0; tried < 5 && !calm; tried++) {
        slow_probes = 3;
        calm = db_probe_after_ns(slow_at_first, 140, turn_ns) == 100;
    }
    return calm;
}

static void should_blame_a_turn_only_for_a_slow_spell_that_lasts(void) {
    CHECK(waits_out_a_slow_instant(DB_NS_PER_S));
    CHECK(!waits_out_a_slow_instant(0));
    /* However long the turn was, the wait is a moment. */
    CHECK(db_probe_after_ns(slow_throughout, 140, 86400 * DB_NS_PER_S) == 170);
    CHECK(db_probe_before_ns(slow_throughout, 140) == 170);
}

int main(void) {
    CHECK(db_probe_ns() > 10000); /* The loop was not optimized away. */
    should_blame_a_turn_only_for_a_slow_spell_that_lasts();
    should_set_slow_turns_aside_until_patience_ends();
    should_notice_that_a_launch_began_disturbed(DB_NS_PER_S, DB_DISTURBED_UNTIL_NOW);
    should_notice_that_a_launch_began_disturbed(60 * DB_NS_PER_S, DB_UNDISTURBED);
    return 0;
}
