#ifndef DB_COMPILER_WORKER_H
#define DB_COMPILER_WORKER_H

#include <sched.h>
#include <sys/types.h>

#include "base/clock.h"
#include "compiler/session.h"

/*
 * A db_session in a child process, which sleeps between its turns. A crash or a hang in the driver ends there. A case
 * with a worker of its own inherits no other's heap or driver state: its value does not depend on what else was
 * selected.
 */
struct db_worker {
    pid_t process; /* 0 while there is none. */
    int socket;
    enum db_language language;
};

struct db_worker_settings {
    struct db_common_options gl;
    const char *cache_folder; /* See disk_cache.h; NULL leaves the driver's own. */
    double timeout_s;         /* For one turn. */
    bool without_others;      /* See stopwatch.h. */
    bool wakes_gpu;           /* See iteration.h. */
    cpu_set_t cores;          /* See pinning.h. */
};

/* How long parked cores may take to come back. */
#define DB_PARKED_PATIENCE_NS (2 * DB_NS_PER_S)

enum db_turn_outcome {
    DB_TURN_MEASURED,
    DB_TURN_FAILED, /* The driver reported an error. */
    DB_TURN_CRASHED,
    DB_TURN_HUNG,
};

/* Starts the process if need be, and a new one for a case of another language. After any outcome but DB_TURN_MEASURED
 * it has ended, and db_failure() says why. */
enum db_turn_outcome db_worker_take_turn(struct db_worker *worker, const struct db_worker_settings *settings,
                                         const struct db_case *of, struct db_turn_request request,
                                         struct db_turn *turn);

/* The two halves of db_worker_take_turn(), for turns that measure nothing and so may run side by side. */
bool db_worker_ask(struct db_worker *worker, const struct db_worker_settings *settings, const struct db_case *of,
                   struct db_turn_request request);
enum db_turn_outcome db_worker_collect(struct db_worker *worker, const struct db_worker_settings *settings,
                                       struct db_turn *turn);

/* More compilers at once would gain little, and cost a phone memory and heat just before it is measured. */
enum { DB_MOST_AT_WORK = 4 };

/* The index of a worker that has answered or died, or `count` after the timeout. Takes up to DB_MOST_AT_WORK. */
size_t db_worker_await_any(struct db_worker *const workers[], size_t count, const struct db_worker_settings *settings);

void db_worker_stop(struct db_worker *worker, const struct db_worker_settings *settings);

#endif
