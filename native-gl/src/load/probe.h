/*
 * The independent work of System Load: one thread on each processor that does arithmetic whenever nothing else wants to
 * run, and counts it. A big core counts more than a little one simply by getting more done. Hardware threads
 * count as processors: the probe hardly slows its sibling, though a workload may take longer beside it. Priorities do
 * not cross control groups, so the probe would compete as an equal with a workload in another container.
 */
#ifndef DB_PROBE_H
#define DB_PROBE_H

#include "load/cpus.h"

#include <stdint.h>
#include <sys/types.h>

struct db_probe {
    pid_t pid;
    int count;
    struct db_probe_core *cores;
};

/* What each thread has done, since it started or over a phase. */
struct db_probe_reading {
    int64_t time_ns;
    int64_t work[CPU_SETSIZE];
    int64_t cpu_ns[CPU_SETSIZE];
};

/* Call this before any GL call: it forks. */
bool db_probe_start(struct db_probe *probe, const struct db_cpus *cpus);
void db_probe_stop(struct db_probe *probe);

void db_probe_begin(const struct db_probe *probe, struct db_probe_reading *phase);

/* Turns the reading of db_probe_begin into what has been done since. Fails if the probe has died. */
bool db_probe_end(const struct db_probe *probe, struct db_probe_reading *phase);

#endif
