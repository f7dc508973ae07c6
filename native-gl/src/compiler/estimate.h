#ifndef DB_COMPILER_ESTIMATE_H
#define DB_COMPILER_ESTIMATE_H

#include <stdbool.h>

#include "compiler/session.h"

enum { DB_MIN_TURNS = 8, DB_MAX_TURNS = 48 };

/*
 * Decides when a case has been measured enough. It goes by the means of whole turns: the samples of one turn share
 * whatever disturbed the device just then, and would make the estimate look tighter than it is.
 */
struct db_estimate {
    int turns;
    double mean_ns;
    double squared_deviations;
    int64_t spent_ns;
};

void db_estimate_add(struct db_estimate *estimate, const struct db_turn *turn);

/* How much of the most that a case may take it has had, from 0 to 1. */
double db_estimate_progress(const struct db_estimate *estimate);

bool db_estimate_is_enough(const struct db_estimate *estimate);

#endif
