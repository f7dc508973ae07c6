/* The processors that make up the device's capacity, as far as affinity masks and container limits let us use them. */
#ifndef DB_CPUS_H
#define DB_CPUS_H

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>

struct db_cpus {
    int count;
    int ids[CPU_SETSIZE];
    double capacity; /* in processors; more than `count` under a limit such as 2.5 */
};

/*
 * The tightest CPU time limit of our control group and its ancestors, in processors, or 0 if there is none.
 * `membership` and `mount` are /proc/self/cgroup and /sys/fs/cgroup.
 */
double db_cpu_quota(const char *membership, const char *mount);

/*
 * Finds the processors that we may use. sched_getaffinity() leaves out the cores that a phone has parked while it is
 * idle, and brings back under load; `status` and `online`, which are /proc/self/status and
 * /sys/devices/system/cpu/online, still list them.
 */
bool db_cpus_allowed(cpu_set_t *allowed, const char *status, const char *online);

/*
 * Chooses the processors to measure. Spinning on more of them than the quota pays for would get the whole container
 * throttled, workload included, so this confines us and our future children to as many as it does pay for. Fails if
 * that is none.
 */
bool db_cpus_claim(struct db_cpus *cpus, cpu_set_t allowed, double quota);

/* Holds the calling thread to one processor. Android refuses that for a core that it has parked. */
bool db_cpu_pin(int id);

/* The processor time that the calling thread has used. */
int64_t db_cpu_time_ns(void);

#endif
