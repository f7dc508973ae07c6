#include "compiler/stopwatch.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"

static int schedstat = -1;

void db_stopwatch_leave_out_others(void) {
    schedstat = open("/proc/self/schedstat", O_RDONLY | O_CLOEXEC);
}

/* The file has the nanoseconds on a processor, those on a run queue, and the number of time slices. */
static int64_t queued_ns(void) {
    char text[96] = "";
    const char *second = pread(schedstat, text, sizeof text - 1, 0) > 0 ? strchr(text, ' ') : NULL;
    return second ? strtoll(second, NULL, 10) : 0;
}

static int64_t cpu_ns(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return time.tv_sec * DB_NS_PER_S + time.tv_nsec;
}

static int64_t helpers_ns(void) {
    return schedstat < 0 ? 0 : cpu_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_ns(CLOCK_THREAD_CPUTIME_ID);
}

/* The two must be of one moment, so they are read again if the thread lost its processor between them. */
static void read_clocks(struct db_stopwatch *watch) {
    do {
        watch->queued_ns = schedstat < 0 ? 0 : queued_ns();
        watch->wall_ns = db_now_ns();
    } while (schedstat >= 0 && watch->queued_ns != queued_ns());
}

struct db_stopwatch db_stopwatch_start(void) {
    struct db_stopwatch start = {.helpers_ns = helpers_ns()};
    read_clocks(&start);
    return start;
}

int64_t db_stopwatch_read_ns(struct db_stopwatch start) {
    struct db_stopwatch end;
    read_clocks(&end);
    end.helpers_ns = helpers_ns();
    return db_stopwatch_between_ns(start, end);
}

int64_t db_stopwatch_between_ns(struct db_stopwatch start, struct db_stopwatch end) {
    int64_t wall = end.wall_ns - start.wall_ns;
    int64_t helpers = end.helpers_ns > start.helpers_ns ? end.helpers_ns - start.helpers_ns : 0;
    int64_t others = end.queued_ns - start.queued_ns - helpers;
    return others > 0 && others < wall ? wall - others : wall;
}
