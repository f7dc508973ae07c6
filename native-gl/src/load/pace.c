#include "load/pace.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/failure.h"

#define LONGEST_LAG_NS (500 * DB_NS_PER_MS)
#define CONSEQUENCE "The load would be wrong. Lower --work, or stop what else keeps the device busy."

void db_pace_follow(struct db_pace *pace, void (*step)(void *state, int64_t index), void *state) {
    for (int64_t index = 0; index < pace->steps && pace->longest_lag_ns <= LONGEST_LAG_NS; index++) {
        int64_t next_due_ns = pace->start_ns + (index + 1) * pace->period_ns;
        step(state, index);
        int64_t lag_ns = db_now_ns() - next_due_ns;
        if (lag_ns > 0) {
            pace->late_steps++;
            pace->longest_lag_ns = lag_ns > pace->longest_lag_ns ? lag_ns : pace->longest_lag_ns;
        } else {
            db_sleep_until_ns(next_due_ns);
        }
    }
}

bool db_pace_kept(const struct db_pace *pace, const char *step_name) {
    if (pace->longest_lag_ns > LONGEST_LAG_NS) {
        return db_fail("the workload missed its pace: its %s fell %" PRId64 " ms behind. " CONSEQUENCE, step_name,
                       pace->longest_lag_ns / DB_NS_PER_MS);
    }
    return 2 * pace->late_steps <= pace->steps ||
           db_fail("the workload missed its pace: %" PRId64 " of %" PRId64 " %s were late. " CONSEQUENCE,
                   pace->late_steps, pace->steps, step_name);
}
