#ifndef DB_COMPILER_VARIANT_H
#define DB_COMPILER_VARIANT_H

#include <stdint.h>

#include "compiler/plan.h"

/*
 * What makes one compilation differ from others. In a template, ${NAME} becomes a postfix for names and each ${NUMBER}
 * its own constant from 0.5 to 1, both from `identity`; each ${SPACE} becomes whitespace and a comment, from `layout`.
 * The constants are for caches that ignore names.
 */
struct db_variant {
    uint64_t identity;
    uint64_t layout;
};

/* Differs at every call, also in another process: it comes from the time and the process id. */
uint64_t db_variant_seed(void);

struct db_variant db_variant_of(uint64_t seed, const struct db_case *of, uint64_t iteration);

/* The caller frees the text. Returns NULL after db_fail(). */
char *db_variant_expand(const char *template, struct db_variant variant);

#endif
