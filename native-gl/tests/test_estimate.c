#include "base/clock.h"
#include "check.h"
#include "compiler/estimate.h"

/* How many turns a case gets when they take two times in alternation. */
static int turns_for(int64_t even_ms, int64_t odd_ms, size_t samples_a_turn) {
    struct db_estimate estimate = {0};
    while (!db_estimate_is_enough(&estimate)) {
        struct db_turn turn = {.count = samples_a_turn};
        for (size_t i = 0; i < turn.count; i++) {
            turn.timings[i].ns[DB_LINK] = (estimate.turns % 2 ? odd_ms : even_ms) * DB_NS_PER_MS;
        }
        db_estimate_add(&estimate, &turn);
    }
    return estimate.turns;
}

int main(void) {
    CHECK(turns_for(100, 100, 1) == DB_MIN_TURNS);
    CHECK(turns_for(5, 5, 1) == DB_MAX_TURNS / 2);
    CHECK(turns_for(10, 20, 1) == DB_MAX_TURNS);

    int slightly_noisy = turns_for(8, 9, 1);
    CHECK(slightly_noisy > DB_MAX_TURNS / 2 && slightly_noisy < DB_MAX_TURNS);
    /* Samples that agree only because they share a turn are no reason to stop. */
    CHECK(turns_for(8, 9, 2) == slightly_noisy);

    int very_slow = turns_for(10000, 20000, 1);
    CHECK(very_slow > 1 && very_slow < DB_MIN_TURNS);
    return 0;
}
