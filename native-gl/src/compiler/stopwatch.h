#ifndef DB_COMPILER_STOPWATCH_H
#define DB_COMPILER_STOPWATCH_H

#include <stdint.h>

struct db_stopwatch {
    int64_t wall_ns;
    int64_t queued_ns;  /* How long the main thread has waited for a processor. */
    int64_t helpers_ns; /* The processor time of this process's other threads. */
};

/*
 * From now on, this process's stopwatches leave out the time for which other programs keep its main thread from a
 * processor. That time is most of the scatter between two turns on a busy device. Where the kernel does not tell it,
 * they go on reading the wall time.
 */
void db_stopwatch_leave_out_others(void);

struct db_stopwatch db_stopwatch_start(void);

int64_t db_stopwatch_read_ns(struct db_stopwatch start);

/* Waiting that the driver's own threads may have caused is the driver's time, and stays in. */
int64_t db_stopwatch_between_ns(struct db_stopwatch start, struct db_stopwatch end);

#endif
