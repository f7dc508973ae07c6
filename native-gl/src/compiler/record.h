#ifndef DB_COMPILER_RECORD_H
#define DB_COMPILER_RECORD_H

#include "compiler/iteration.h"

/*
 * Begins the "case" line of a case that was measured: its `name`, and for each of its phases an array with the
 * nanoseconds of every sample. The caller may add members, and ends it.
 */
void db_record_begin(const struct db_case *of, int64_t *const ns[DB_PHASE_COUNT], size_t samples);

/* The whole "case" line of one that failed. */
void db_record_error(const struct db_case *of, const char *error);

#endif
