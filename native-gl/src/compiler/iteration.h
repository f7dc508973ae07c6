#ifndef DB_COMPILER_ITERATION_H
#define DB_COMPILER_ITERATION_H

#include "compiler/variant.h"
#include "gl/context.h"

enum db_phase { DB_VERTEX_COMPILE, DB_FRAGMENT_COMPILE, DB_LINK, DB_SPECIALIZATION, DB_PHASE_COUNT };

/* One iteration. An invalid case has only the two compile phases. */
struct db_timing {
    int64_t ns[DB_PHASE_COUNT];
};

int64_t db_timing_total_ns(const struct db_timing *timing);

/* Compiles one variant of a case and times it. A framebuffer is bound, and db_inputs_init() has been called. */
bool db_iteration_measure(const struct db_context *context, const struct db_case *of, struct db_variant variant,
                          struct db_timing *timing);

#endif
