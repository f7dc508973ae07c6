#ifndef DB_COMPILER_DISTURBANCE_H
#define DB_COMPILER_DISTURBANCE_H

#include <stdbool.h>
#include <stdint.h>

/*
 * Tells when the CPU itself is slow: a neighbour on the same core, a little core, a clock that has not risen yet. A
 * mean would take all of that in. It goes by a fixed loop that is timed around each turn and never by the samples, so a
 * driver that is sometimes slow is measured as it is.
 */

/* Times the loop, which takes a fraction of a millisecond. */
int64_t db_probe_ns(void);

typedef int64_t db_probe(void);

/* Before a turn: probes for a moment, until one is within the limit. Returns the last. */
int64_t db_probe_before_ns(db_probe *probe, int64_t limit_ns);

/*
 * The same after a turn, for a small part of the turn's length. One probe sees only an instant, and a slow instant is
 * no reason to repeat a long compilation.
 */
int64_t db_probe_after_ns(db_probe *probe, int64_t limit_ns, int64_t turn_ns);

struct db_disturbance {
    int64_t fastest_ns; /* Of all probes so far; 0 before the first. */
    int64_t lost_ns;    /* The time that disturbances have cost. Past a bound, everything is accepted. */
};

enum db_conditions {
    DB_UNDISTURBED,
    DB_DISTURBED,
    DB_DISTURBED_UNTIL_NOW, /* This turn is good, and shows that all before it were not. */
};

/* The slowest probe with which a turn would count. */
int64_t db_disturbance_limit_ns(const struct db_disturbance *disturbance);

/* Judges a turn by the slower of its two probes. `turn_ns` is what it took, and `elapsed_ns` what all turns did. */
enum db_conditions db_disturbance_judge(struct db_disturbance *disturbance, int64_t probe_ns, int64_t turn_ns,
                                        int64_t elapsed_ns);

#endif
