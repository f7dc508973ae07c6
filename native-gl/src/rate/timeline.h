/*
 * The samples of a Unit Rate run. A unit goes to the sample that its time falls in, counted from one fixed start, so
 * there is no timer to drift and a stall leaves zeros. Adding a unit never allocates.
 */
#ifndef DB_TIMELINE_H
#define DB_TIMELINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DB_SAMPLE_NS INT64_C(100000000)

/* Below this many units a sample, whole counts are too coarse, so the time of each unit is kept as well. */
#define DB_SLOW_UNITS_PER_SAMPLE 10

struct db_timeline {
    int64_t start_ns;
    size_t samples;
    int64_t *counts;
    uint64_t total;     /* of the counts */
    int64_t *times_ns;  /* of each unit since the start; complete only while the units are slow */
    int64_t overrun_ns; /* the time of the first unit after the last sample, since the start; 0 while there is none */
};

bool db_timeline_init(struct db_timeline *timeline, size_t samples);
void db_timeline_destroy(struct db_timeline *timeline);

/* Forgets the units, but not the start. */
void db_timeline_clear(struct db_timeline *timeline);

bool db_timeline_has_units(const struct db_timeline *timeline, size_t first_sample);
int64_t db_timeline_end_ns(const struct db_timeline *timeline);
bool db_timeline_is_slow(const struct db_timeline *timeline);

/* Adds units that were completed at one moment. Those before the start are dropped. */
void db_timeline_add(struct db_timeline *timeline, int64_t time_ns, uint64_t units);

/* Adds units that were completed between two readings of a counter, sharing them among the samples in between. */
void db_timeline_add_between(struct db_timeline *timeline, int64_t from_ns, int64_t to_ns, uint64_t units);

/* When to stop: at the end, or for slow units a little later, to see the one that was under way at the end. */
int64_t db_timeline_stop_ns(const struct db_timeline *timeline);

#endif
