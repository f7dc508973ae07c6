#ifndef DB_COMPILER_PLAN_H
#define DB_COMPILER_PLAN_H

#include <stdbool.h>
#include <stddef.h>

/* How a case's shaders change from one iteration to the next, and what is expected of them. */
enum db_case_kind {
    DB_CASE_VALID,      /* New names and constants. */
    DB_CASE_CACHE,      /* No change. */
    DB_CASE_WHITESPACE, /* New whitespace and comments. */
    DB_CASE_INVALID,    /* New names and constants; neither shader may compile. */
};

/* The shaders are templates: see variant.h. */
struct db_case {
    const char *name;
    enum db_case_kind kind;
    const char *vertex;
    const char *fragment;
};

struct db_plan {
    char *text; /* The cases point into it. */
    struct db_case *cases;
    size_t count;
};

/*
 * A plan is a series of fields that each end in a NUL: "devbench-plan", then the name, kind, vertex shader and
 * fragment shader of each case, then "end". On failure there is nothing to destroy.
 */
bool db_plan_read(struct db_plan *plan, const char *path);
void db_plan_destroy(struct db_plan *plan);

#endif
