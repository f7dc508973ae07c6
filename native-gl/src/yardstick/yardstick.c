#include "yardstick/yardstick.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/options.h"
#include "commands.h"
#include "load/cpus.h"

/* Thresholds keep the yardstick's time for years. Whoever changes its work must give it another name in the results. */
enum {
    TABLE_WORDS = 1 << 15, /* 256 KB. A table in a cache that cores share would time the neighbours as well. */
    READS_PER_SLICE = 2048,
    STEPS_PER_READ = 32,
    SLICES_OF_WORK = 1000,
};

enum { FEWEST_SLICES = 60, MOST_SLICES = 4096, MOST_THREADS = 32 };

struct worker {
    pthread_t thread;
    int cpu;
    const uint64_t *table;
    int64_t duration_ns;
    size_t count;
    int64_t times_ns[MOST_SLICES];
};

/*
 * Each step and each read needs the last one's result, so a busy sibling thread hardly slows it. The barrier keeps
 * compilers from reshaping the loop, so that another build of this program takes the same time.
 */
static uint64_t work_one_slice(const uint64_t *table, uint64_t state) {
    for (int index = 0; index < READS_PER_SLICE; index++) {
        state += table[state % TABLE_WORDS];
        for (int step = 0; step < STEPS_PER_READ; step++) {
            state = (state ^ (state >> 29)) * UINT64_C(0x9e3779b97f4a7c15);
            __asm__ volatile("" : "+r"(state));
        }
    }
    return state;
}

static void *work(void *argument) {
    struct worker *worker = argument;
    db_cpu_pin(worker->cpu);
    uint64_t state = 1;
    int64_t now = db_now_ns();
    int64_t deadline = now + worker->duration_ns;
    while (worker->count < FEWEST_SLICES || (now < deadline && worker->count < MOST_SLICES)) {
        state = work_one_slice(worker->table, state);
        int64_t before = now;
        now = db_now_ns();
        worker->times_ns[worker->count++] = now - before;
    }
    return NULL;
}

static int compare(const void *one, const void *other) {
    int64_t first = *(const int64_t *)one, second = *(const int64_t *)other;
    return (first > second) - (first < second);
}

double db_yardstick_slice_ns(int64_t *times_ns, size_t count) {
    int64_t *warm = times_ns + count / 3;
    size_t left = count - count / 3;
    qsort(warm, left, sizeof *warm, compare);
    return (double)warm[left / 4];
}

double db_yardstick_ms(const double *slice_ns, int count, double capacity) {
    double slices_per_ns = 0;
    for (int index = 0; index < count; index++) {
        slices_per_ns += 1 / slice_ns[index];
    }
    return SLICES_OF_WORK / (slices_per_ns * capacity / count) / DB_NS_PER_MS;
}

static bool measure(struct worker *workers, uint64_t *table, int64_t duration_ns) {
    cpu_set_t allowed;
    if (!db_cpus_allowed(&allowed, "/proc/self/status", "/sys/devices/system/cpu/online")) {
        return false;
    }
    memset(table, 0x5a, TABLE_WORDS * sizeof *table);
    int started = 0;
    int error = 0;
    for (int cpu = 0; cpu < CPU_SETSIZE && started < MOST_THREADS && error == 0; cpu++) {
        if (CPU_ISSET(cpu, &allowed)) {
            struct worker *worker = &workers[started];
            worker->cpu = cpu;
            worker->table = table;
            worker->duration_ns = duration_ns;
            error = pthread_create(&worker->thread, NULL, work, worker);
            started += error == 0;
        }
    }
    double slice_ns[MOST_THREADS] = {0};
    for (int index = 0; index < started; index++) {
        pthread_join(workers[index].thread, NULL);
        slice_ns[index] = db_yardstick_slice_ns(workers[index].times_ns, workers[index].count);
    }
    if (error != 0) {
        return db_fail("cannot start the threads of the yardstick: %s", strerror(error));
    }
    double quota = db_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    double capacity = quota > 0 && quota < CPU_COUNT(&allowed) ? quota : CPU_COUNT(&allowed);
    db_json_begin("yardstick");
    db_json_double("millis", db_yardstick_ms(slice_ns, started, capacity));
    db_json_end();
    return true;
}

enum db_exit db_yardstick_main(int argc, char **argv) {
    int64_t duration_ms = 100;
    const struct db_option options[] = {
        {"--duration-ms", "For how long the slices are repeated", .integer = &duration_ms, .min = 1, .max = 1000},
    };
    struct db_common_options common;
    if (!db_options_parse(argc, argv, options, DB_COUNT(options), &common)) {
        return DB_EXIT_USAGE;
    }
    struct worker *workers = calloc(MOST_THREADS, sizeof *workers);
    uint64_t *table = malloc(TABLE_WORDS * sizeof *table);
    bool measured =
        workers && table ? measure(workers, table, duration_ms * DB_NS_PER_MS) : db_fail("no memory for the yardstick");
    free(table);
    free(workers);
    return measured ? DB_EXIT_OK : DB_EXIT_FAILURE;
}
