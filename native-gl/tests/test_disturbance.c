#include <limits.h>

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

enum { CALM_NS = 150000, LIMIT_NS = 210000, SLOW_NS = 250000 };

static int probes, slow_probes, calm_every;

static int64_t made_up_probe(void) {
    probes++;
    return probes > slow_probes || probes % calm_every == 0 ? CALM_NS : SLOW_NS;
}

/* The first `slow` probes are slow, except for every `calm`th. */
static bool counts(int64_t turn_ms, int slow, int calm) {
    probes = 0;
    slow_probes = slow;
    calm_every = calm;
    return db_probe_after_ns(made_up_probe, turn_ms * DB_NS_PER_MS, LIMIT_NS) <= LIMIT_NS;
}

static void should_not_repeat_a_long_turn_for_a_short_burst(void) {
    CHECK(counts(700, 0, INT_MAX) && probes == 1);
    CHECK(counts(700, 8, INT_MAX));
    CHECK(!counts(40, 8, INT_MAX));
    CHECK(!counts(11, 1, INT_MAX) && probes == 1);
    /* A neighbour that only pauses now and then is still there. */
    CHECK(!counts(700, INT_MAX, 3));
    CHECK(!counts(60000, INT_MAX, INT_MAX) && probes * SLOW_NS <= 20 * DB_NS_PER_MS);
}

int main(void) {
    should_not_repeat_a_long_turn_for_a_short_burst();
    CHECK(db_probe_ns() > 10000); /* The loop was not optimized away. */
    should_set_slow_turns_aside_until_patience_ends();
    should_notice_that_a_launch_began_disturbed(DB_NS_PER_S, DB_DISTURBED_UNTIL_NOW);
    should_notice_that_a_launch_began_disturbed(60 * DB_NS_PER_S, DB_UNDISTURBED);
    return 0;
}
