#ifndef DB_COMPILER_SESSION_H
#define DB_COMPILER_SESSION_H

#include "base/clock.h"
#include "compiler/iteration.h"

enum { DB_TURN_SAMPLES = 8 };

/* Drivers store a new cache entry on another thread; an iteration that came before it would miss. */
#define DB_CACHE_WRITE_NS (30 * DB_NS_PER_MS)

/* What a case measures while it has the device to itself: one slow iteration, or several quick ones. */
struct db_turn {
    int64_t probe_ns; /* The slower of the probes before and after it: see disturbance.h. */
    size_t count;
    struct db_timing timings[DB_TURN_SAMPLES];
};

struct db_turn_request {
    size_t most_samples;    /* With none, the turn only gets the case ready. */
    int64_t probe_limit_ns; /* While the probe is slower, the turn waits a moment and then ends without samples. */
    bool cold;              /* Leaves out the warm-up of a quick case. */
    bool rehearses;         /* Without samples: getting ready includes the first compilation, which never counts. */
};

/* A GL context, and the case that is being measured in it. */
struct db_session {
    struct db_context context;
    const struct db_case *of;
    uint64_t seed;
    uint64_t iteration;
    int64_t latest_ns; /* What the latest iteration took. */
};

/* Opens a context for cases of that language, and draws with a dummy shader. */
bool db_session_init(struct db_session *session, const struct db_common_options *options, enum db_language language);

/* Turns to a case, unless it is there already, and makes the first compilation of one that allows the cache. */
bool db_session_choose(struct db_session *session, const struct db_case *of);

bool db_session_take_turn(struct db_session *session, struct db_turn_request request, struct db_turn *turn);

#endif
