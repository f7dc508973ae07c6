#ifndef DB_TESTS_CHECK_H
#define DB_TESTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/failure.h"

/* The exit status of a test that lacks something on this machine. */
enum { SKIPPED = 77 };

/* Unlike assert(), these also hold in a release build. */
#define CHECK(condition)                                                                                               \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fprintf(stderr, "%s:%d: %s: not true: %s\nlatest failure: %s\n", __FILE__, __LINE__, __func__, #condition, \
                    db_failure());                                                                                     \
            exit(EXIT_FAILURE);                                                                                        \
        }                                                                                                              \
    } while (0)

#define CHECK_CONTAINS(text, part)                                                                                     \
    do {                                                                                                               \
        if (!strstr((text), (part))) {                                                                                 \
            fprintf(stderr, "%s:%d: %s: no '%s' in:\n%s\n", __FILE__, __LINE__, __func__, (part), (text));             \
            exit(EXIT_FAILURE);                                                                                        \
        }                                                                                                              \
    } while (0)

#endif
