#include "compiler/variant.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/failure.h"

/* The most that one marker grows by. */
enum { MAX_EXPANSION = 48 };

/* The SplitMix64 generator's step. It maps different values to different values. */
static uint64_t scramble(uint64_t value) {
    value += UINT64_C(0x9E3779B97F4A7C15);
    value = (value ^ (value >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94D049BB133111EB);
    return value ^ (value >> 31);
}

uint64_t db_variant_seed(void) {
    /* The wall clock alone repeats on a board that starts every boot in 1970. */
    uint64_t seed = scramble((uint64_t)time(NULL));
    seed = scramble(seed ^ (uint64_t)db_now_ns());
    return scramble(seed ^ (uint64_t)getpid());
}

struct db_variant db_variant_of(uint64_t seed, const struct db_case *of, uint64_t iteration) {
    uint64_t lasting = seed;
    for (const char *at = of->name; *at; at++) {
        lasting = scramble(lasting ^ (unsigned char)*at);
    }
    uint64_t changing = scramble(lasting + iteration);
    bool avoids_cache = of->kind == DB_CASE_VALID || of->kind == DB_CASE_INVALID;
    return (struct db_variant){.identity = avoids_cache ? changing : lasting,
                               .layout = of->kind == DB_CASE_WHITESPACE ? changing : lasting};
}

static bool take(const char **at, const char *marker) {
    bool found = strncmp(*at, marker, strlen(marker)) == 0;
    *at += found ? strlen(marker) : 0;
    return found;
}

static int write_space(char *out, uint64_t bits) {
    char blanks[13] = "";
    for (size_t i = 0; i + 1 < sizeof blanks; i++) {
        blanks[i] = "  \t\n"[(bits >> (2 * i)) & 3];
    }
    return snprintf(out, MAX_EXPANSION, "%s/* %016" PRIx64 " */", blanks, bits);
}

char *db_variant_expand(const char *template, struct db_variant variant) {
    size_t size = 1;
    for (const char *at = template; *at; at++) {
        size += *at == '$' ? MAX_EXPANSION : 1;
    }
    char *text = malloc(size);
    if (!text) {
        db_fail("out of memory");
        return NULL;
    }
    /* Each replacement has a fixed length, so that every iteration gives the compiler as much to read. */
    char *out = text;
    uint64_t number = variant.identity;
    for (const char *at = template; *at;) {
        if (take(&at, "${NAME}")) {
            out += snprintf(out, MAX_EXPANSION, "x%016" PRIx64, variant.identity);
        } else if (take(&at, "${NUMBER}")) {
            number = scramble(number);
            out += snprintf(out, MAX_EXPANSION, "0.%07u", (unsigned)(5000000 + number % 5000000));
        } else if (take(&at, "${SPACE}")) {
            variant.layout = scramble(variant.layout);
            out += write_space(out, variant.layout);
        } else {
            *out++ = *at++;
        }
    }
    *out = '\0';
    return text;
}
