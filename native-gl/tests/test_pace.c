#include "base/clock.h"
#include "check.h"
#include "load/pace.h"

struct player {
    int64_t step_ms;
    int64_t hiccup_ms;
    int64_t steps_done;
};

static void play(void *state, int64_t index) {
    struct player *player = state;
    db_sleep_until_ns(db_now_ns() + (player->step_ms + (index == 0 ? player->hiccup_ms : 0)) * DB_NS_PER_MS);
    player->steps_done++;
}

static bool keeps_pace(struct player *player, int64_t period_ms, int64_t steps) {
    struct db_pace pace = {db_now_ns(), period_ms * DB_NS_PER_MS, .steps = steps};
    db_pace_follow(&pace, play, player);
    CHECK(db_now_ns() >= pace.start_ns + steps * pace.period_ns);
    return db_pace_kept(&pace, "frames");
}

int main(void) {
    struct player recovering = {.hiccup_ms = 120};
    CHECK(keeps_pace(&recovering, 100, 10) && recovering.steps_done == 10);

    struct player too_slow = {.step_ms = 6};
    CHECK(!keeps_pace(&too_slow, 5, 4));
    CHECK_CONTAINS(db_failure(), "4 of 4 frames were late");

    struct player frozen = {.hiccup_ms = 550};
    CHECK(!keeps_pace(&frozen, 5, 100));
    CHECK_CONTAINS(db_failure(), "ms behind");
    return 0;
}
