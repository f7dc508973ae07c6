#ifndef DB_COMPILER_HALF_H
#define DB_COMPILER_HALF_H

#include "compiler/worker.h"

/* One side of a pair of each case, all in one fresh process. */
struct db_half {
    /* For each case a word, and commas between them. Each letter is a sample: 1 if this side takes it first, else 2. */
    const char *turns;
    const char *listen;  /* The name of the line to the other side, for the one that starts first. */
    const char *connect; /* And for the other. With neither, this side runs alone. */
};

/*
 * Writes "ready" when the other side may be started, and at the end a "case" line for each case that both sides have
 * finished. A case that fails gets its line too, and ends both launches. That is no failure of this function.
 */
bool db_half_run(const struct db_plan *plan, const struct db_worker_settings *settings, struct db_half half);

#endif
