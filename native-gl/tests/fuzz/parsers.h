#ifndef DB_TESTS_FUZZ_PARSERS_H
#define DB_TESTS_FUZZ_PARSERS_H

#include <stddef.h>
#include <stdint.h>

enum { PARSERS = 5 };

/* A good input for each parser, with the byte that chooses it. */
extern const struct sample {
    const char *bytes;
    size_t size;
} samples[PARSERS];

/* Ends the process if a parser breaks its contract. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
