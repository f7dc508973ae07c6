#include "rate/timeline.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_OVERRUN_NS (50 * DB_SAMPLE_NS)

static size_t time_capacity(const struct db_timeline *timeline) {
    return timeline->samples * DB_SLOW_UNITS_PER_SAMPLE;
}

bool db_timeline_init(struct db_timeline *timeline, size_t samples) {
    *timeline = (struct db_timeline){.samples = samples};
    timeline->counts = calloc(samples, sizeof *timeline->counts);
    timeline->times_ns = calloc(time_capacity(timeline), sizeof *timeline->times_ns);
    if (!timeline->counts || !timeline->times_ns) {
        db_timeline_destroy(timeline);
        return false;
    }
    return true;
}

void db_timeline_destroy(struct db_timeline *timeline) {
    free(timeline->counts);
    free(timeline->times_ns);
    *timeline = (struct db_timeline){0};
}

void db_timeline_clear(struct db_timeline *timeline) {
    memset(timeline->counts, 0, timeline->samples * sizeof *timeline->counts);
    timeline->total = 0;
    timeline->overrun_ns = 0;
}

bool db_timeline_has_units(const struct db_timeline *timeline, size_t first_sample) {
    for (size_t sample = first_sample; sample < timeline->samples; sample++) {
        if (timeline->counts[sample] > 0) {
            return true;
        }
    }
    return false;
}

int64_t db_timeline_end_ns(const struct db_timeline *timeline) {
    return timeline->start_ns + (int64_t)timeline->samples * DB_SAMPLE_NS;
}

bool db_timeline_is_slow(const struct db_timeline *timeline) {
    return timeline->total < time_capacity(timeline);
}

void db_timeline_add(struct db_timeline *timeline, int64_t time_ns, uint64_t units) {
    int64_t offset_ns = time_ns - timeline->start_ns;
    if (offset_ns < 0 || units == 0) {
        return;
    }
    if (time_ns >= db_timeline_end_ns(timeline)) {
        if (timeline->overrun_ns == 0 || offset_ns < timeline->overrun_ns) {
            timeline->overrun_ns = offset_ns;
        }
        return;
    }
    uint64_t first = timeline->total;
    timeline->counts[offset_ns / DB_SAMPLE_NS] += (int64_t)units;
    timeline->total += units;
    if (db_timeline_is_slow(timeline)) {
        for (uint64_t unit = first; unit < timeline->total; unit++) {
            timeline->times_ns[unit] = offset_ns;
        }
    }
}

void db_timeline_add_between(struct db_timeline *timeline, int64_t from_ns, int64_t to_ns, uint64_t units) {
    while (units > 0) {
        int64_t boundary_ns = timeline->start_ns + ((from_ns - timeline->start_ns) / DB_SAMPLE_NS + 1) * DB_SAMPLE_NS;
        int64_t until_ns = to_ns;
        uint64_t part = units;
        if (boundary_ns < to_ns) {
            until_ns = boundary_ns;
            part = (uint64_t)((double)units * (double)(until_ns - from_ns) / (double)(to_ns - from_ns) + 0.5);
        }
        db_timeline_add(timeline, from_ns + (until_ns - from_ns) / 2, part);
        units -= part;
        from_ns = until_ns;
    }
}

int64_t db_timeline_stop_ns(const struct db_timeline *timeline) {
    int64_t end_ns = db_timeline_end_ns(timeline);
    if (timeline->overrun_ns != 0 || timeline->total == 0 || !db_timeline_is_slow(timeline)) {
        return end_ns;
    }
    int64_t two_gaps_ns = 2 * (end_ns - timeline->start_ns) / (int64_t)timeline->total;
    return end_ns + (two_gaps_ns < LONGEST_OVERRUN_NS ? two_gaps_ns : LONGEST_OVERRUN_NS);
}
