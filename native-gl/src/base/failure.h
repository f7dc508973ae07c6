#ifndef DB_FAILURE_H
#define DB_FAILURE_H

#include <stdbool.h>

#define DB_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { DB_FAILURE_SIZE = 4096 };

enum db_exit { DB_EXIT_OK = 0, DB_EXIT_FAILURE = 1, DB_EXIT_USAGE = 2 };

/*
 * Records why an operation failed and returns false, for `return db_fail(...)`. db_failure() may be among the
 * arguments, to add context to an earlier failure. Main thread only.
 */
bool db_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The text of the latest db_fail(). */
const char *db_failure(void);

#endif
