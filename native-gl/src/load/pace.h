/*
 * Built-in workloads do a fixed number of steps at a fixed rate. A late step is made up for and never dropped, because
 * dropped work would read as less load.
 */
#ifndef DB_PACE_H
#define DB_PACE_H

#include <stdbool.h>
#include <stdint.h>

struct db_pace {
    int64_t start_ns;
    int64_t period_ns;
    int64_t steps;
    int64_t late_steps; /* Those that ended after the next one was due. */
    int64_t longest_lag_ns;
};

struct db_paced_workload {
    const char *step_name; /* In the plural. */
    int64_t period_ns;
    /* Follows the pace with db_pace_follow(), and leaves the outcome in it. */
    bool (*run)(void *state, struct db_pace *pace);
    /* Checks, outside the timed region, that the work was really done. May be NULL. */
    bool (*verify)(void *state);
    void *state;
};

/* Does each step when it is due, and returns at the end of the last period. Gives up once it is hopelessly behind. */
void db_pace_follow(struct db_pace *pace, void (*step)(void *state, int64_t index), void *state);

/* Fails if the workload was behind for most of its steps, or ever fell half a second behind. */
bool db_pace_kept(const struct db_pace *pace, const char *step_name);

#endif
