#ifndef DB_DUTY_CYCLE_H
#define DB_DUTY_CYCLE_H

#include "load/cpus.h"
#include "load/pace.h"

/* A known load: on every processor, a thread that computes for a share of each period and sleeps for the rest. */
struct db_duty_cycle {
    const struct db_cpus *cpus;
    double share; /* Of the device's capacity, from 0 to 1. */
};

struct db_paced_workload db_duty_cycle_workload(struct db_duty_cycle *cycle);

#endif
