/* Our side of devbench.h: the shared counters that a workload's threads write. */
#ifndef DB_COUNTERS_H
#define DB_COUNTERS_H

#include <stdbool.h>
#include <stdint.h>

struct db_counters {
    int file;
    struct devbench_counters_ *shared;
};

/* Creates the counters and names them in the environment, for the commands that we start. Sets errno on failure. */
bool db_counters_init(struct db_counters *counters);
void db_counters_destroy(struct db_counters *counters);

bool db_counters_in_use(const struct db_counters *counters);
uint64_t db_counters_total(const struct db_counters *counters);

#endif
