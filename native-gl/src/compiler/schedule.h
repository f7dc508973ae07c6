#ifndef DB_COMPILER_SCHEDULE_H
#define DB_COMPILER_SCHEDULE_H

#include "compiler/worker.h"

/*
 * Measures every case and writes a "case" line for each as it ends. Cases take turns, so that a disturbance costs each
 * of them one sample instead of costing one of them all. `iterations` is the number of samples of a case, or 0 to stop
 * when its estimate is tight. A case that fails is no failure of this function.
 */
bool db_schedule_run(const struct db_plan *plan, const struct db_worker_settings *settings, size_t iterations);

#endif
