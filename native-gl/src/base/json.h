#ifndef DB_JSON_H
#define DB_JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/*
 * JSON Lines output: db_json_begin(), members, db_json_end(). A line is flushed when it ends, and lines of different
 * threads do not mix. Never call these inside a timed region.
 */

/* Keeps standard output for these lines alone: what a driver or a child prints there goes to standard error. */
void db_json_claim_stdout(void);
void db_json_write_to(FILE *stream);

void db_json_begin(const char *type);
/* NULL is written as null, and bytes that are not UTF-8 as U+FFFD. */
void db_json_string(const char *key, const char *value);
void db_json_int(const char *key, int64_t value);
/* Infinities and NaN are written as null. */
void db_json_double(const char *key, double value);
void db_json_bool(const char *key, bool value);
void db_json_ints(const char *key, const int64_t *values, size_t count);
void db_json_doubles(const char *key, const double *values, size_t count);
void db_json_end(void);

/* A whole "progress" line. */
void db_json_progress(int64_t done, int64_t total);

#endif
