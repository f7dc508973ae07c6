#include "load/duty_cycle.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/failure.h"

#define PERIOD_NS (50 * DB_NS_PER_MS)

struct worker {
    pthread_t thread;
    int cpu;
    int64_t busy_ns;
    struct db_pace pace;
};

/* The goal is a total of the thread's own processor time, so neither preemption nor the cost of waking changes it. */
static void compute(void *state, int64_t index) {
    const struct worker *worker = state;
    while (db_cpu_time_ns() < (index + 1) * worker->busy_ns) {
    }
}

static void *work(void *state) {
    struct worker *worker = state;
    db_cpu_pin(worker->cpu);
    db_pace_follow(&worker->pace, compute, worker);
    return NULL;
}

static int64_t larger(int64_t one, int64_t other) {
    return one > other ? one : other;
}

static bool run(void *state, struct db_pace *pace) {
    const struct db_duty_cycle *cycle = state;
    const struct db_cpus *cpus = cycle->cpus;
    struct worker *workers = calloc((size_t)cpus->count, sizeof *workers);
    if (!workers) {
        return db_fail("no memory for the duty cycle");
    }
    int64_t busy_ns = (int64_t)(PERIOD_NS * cycle->share * cpus->capacity / cpus->count);
    int started = 0;
    int error = 0;
    while (started < cpus->count && error == 0) {
        workers[started] = (struct worker){.cpu = cpus->ids[started], .busy_ns = busy_ns, .pace = *pace};
        error = pthread_create(&workers[started].thread, NULL, work, &workers[started]);
        started += error == 0;
    }
    for (int i = 0; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        pace->late_steps = larger(pace->late_steps, workers[i].pace.late_steps);
        pace->longest_lag_ns = larger(pace->longest_lag_ns, workers[i].pace.longest_lag_ns);
    }
    free(workers);
    return error == 0 || db_fail("cannot start the threads of the duty cycle: %s", strerror(error));
}

struct db_paced_workload db_duty_cycle_workload(struct db_duty_cycle *cycle) {
    return (struct db_paced_workload){"cycles", PERIOD_NS, run, NULL, cycle};
}
