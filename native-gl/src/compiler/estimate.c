#include "compiler/estimate.h"

#include <math.h>

#include "base/clock.h"

/* The standard error, as a share of the mean, at which more samples are not worth their time. */
#define TIGHT 0.01
/* A case that has used this much stops after MIN_SLOW_TURNS, tight or not. */
#define BUDGET_NS (1200 * DB_NS_PER_MS)
enum { MIN_SLOW_TURNS = 4 };

void db_estimate_add(struct db_estimate *estimate, const struct db_turn *turn) {
    int64_t total = 0;
    for (size_t i = 0; i < turn->count; i++) {
        total += db_timing_total_ns(&turn->timings[i]);
    }
    double value = (double)total / (double)turn->count;
    double deviation = value - estimate->mean_ns;
    estimate->turns++;
    estimate->mean_ns += deviation / estimate->turns;
    estimate->squared_deviations += deviation * (value - estimate->mean_ns);
    estimate->spent_ns += total;
}

double db_estimate_progress(const struct db_estimate *estimate) {
    double of_budget = fmin((double)estimate->spent_ns / BUDGET_NS, (double)estimate->turns / MIN_SLOW_TURNS);
    return fmin(fmax(of_budget, (double)estimate->turns / DB_MAX_TURNS), 1);
}

bool db_estimate_is_enough(const struct db_estimate *estimate) {
    int turns = estimate->turns;
    if (db_estimate_progress(estimate) >= 1) {
        return true;
    }
    /* A mean from the start of a launch alone can be tight and still have missed how the device drifts. */
    return turns >= DB_MIN_TURNS && db_estimate_progress(estimate) >= 0.5 &&
           sqrt(estimate->squared_deviations / (turns - 1) / turns) <= TIGHT * estimate->mean_ns;
}
