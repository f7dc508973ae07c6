/*
 * Workloads whose rate or load is known, for the accuracy benchmarks and the tests. It shares no code with devbench-gl
 * but the public header, and never flushes its output.
 *
 *   known-workload pace lines|header RATE       RATE units a second, for ever
 *   known-workload load PERCENT                 that share of every processor, for ever
 *   known-workload loop none|lines|header STEPS THREADS SECONDS FILE
 *       units of STEPS dependent multiplications as fast as it can, for ever; after SECONDS it appends its own rate
 *       to FILE, and with a negative SECONDS it then exits
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "devbench.h"

enum { MOST_THREADS = 1024 };

static enum { NONE, LINES, HEADER } reporting;
static double share;
static long steps;
static double seconds;

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void sleep_until(double moment) {
    struct timespec time = {(time_t)moment, (long)((moment - (double)(time_t)moment) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
}

static inline void report_unit(void) {
    if (reporting == LINES) {
        puts("unit");
    } else if (reporting == HEADER) {
        devbench_unit();
    }
}

static _Noreturn void pace(double rate) {
    double start = now(CLOCK_MONOTONIC);
    for (long done = 0;;) {
        sleep_until(start + (double)(done + 1) / rate);
        for (long due = (long)((now(CLOCK_MONOTONIC) - start) * rate); done < due; done++) {
            report_unit();
        }
    }
}

static void *load(void *unused) {
    const double period = 0.02;
    double start = now(CLOCK_MONOTONIC);
    for (long cycle = 1;; cycle++) {
        while (now(CLOCK_THREAD_CPUTIME_ID) < (double)cycle * period * share) {
        }
        sleep_until(start + (double)cycle * period);
    }
    return unused;
}

/* Runs for about a millisecond, and returns the number of units. */
static long loop_briefly(void) {
    static __thread volatile uint64_t kept = 1;
    uint64_t state = kept;
    long units = 1 + 500000 / steps;
    for (long unit = 0; unit < units; unit++) {
        for (long step = 0; step < steps; step++) {
            state = (state ^ (state >> 31)) * 0x2545f4914f6cdd1du;
        }
        report_unit();
    }
    kept = state;
    return units;
}

static void *loop(void *result) {
    /* The first half second belongs to process start-up, on both sides. */
    for (double end = now(CLOCK_MONOTONIC) + 0.5; now(CLOCK_MONOTONIC) < end;) {
        loop_briefly();
    }
    double start = now(CLOCK_MONOTONIC);
    long units = 0;
    while (now(CLOCK_MONOTONIC) < start + (seconds < 0 ? -seconds : seconds)) {
        units += loop_briefly();
    }
    *(double *)result = (double)units / (now(CLOCK_MONOTONIC) - start);
    return NULL;
}

static double sum_of_threads(void *(*body)(void *), int count) {
    pthread_t threads[MOST_THREADS];
    double results[MOST_THREADS];
    double sum = 0;
    for (int i = 0; i < count; i++) {
        if (count > MOST_THREADS || pthread_create(&threads[i], NULL, body, &results[i]) != 0) {
            fputs("known-workload: too many threads\n", stderr);
            exit(1);
        }
    }
    for (int i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
        sum += results[i];
    }
    return sum;
}

int main(int argc, char **argv) {
    reporting = argc < 3                         ? NONE
                : strcmp(argv[2], "lines") == 0  ? LINES
                : strcmp(argv[2], "header") == 0 ? HEADER
                                                 : NONE;
    if (argc == 4 && strcmp(argv[1], "pace") == 0) {
        pace(atof(argv[3]));
    } else if (argc == 3 && strcmp(argv[1], "load") == 0) {
        cpu_set_t processors;
        sched_getaffinity(0, sizeof processors, &processors);
        share = atof(argv[2]) / 100;
        sum_of_threads(load, CPU_COUNT(&processors));
    } else if (argc == 7 && strcmp(argv[1], "loop") == 0) {
        steps = atol(argv[3]);
        seconds = atof(argv[5]);
        double rate = sum_of_threads(loop, atoi(argv[4]));
        FILE *file = fopen(argv[6], "a");
        if (!file || fprintf(file, "%.3f\n", rate) < 0 || fclose(file) != 0) {
            perror(argv[6]);
            return 1;
        }
        while (seconds > 0) {
            loop_briefly();
        }
        return 0;
    }
    fputs("known-workload: see the top of its source for the arguments\n", stderr);
    return 2;
}
