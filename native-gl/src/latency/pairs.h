#ifndef DB_PAIRS_H
#define DB_PAIRS_H

#include "latency/stamps.h"

/*
 * Gives the length of each of the first `count` iterations, in the order of their starts. Among the stamps of one id,
 * starts and ends must take turns. Nothing is guessed and no iteration is left out, since a lost or late end is what a
 * latency test is there to find. A failure may pass when more stamps have arrived.
 */
bool db_pair(const struct db_stamps *stamps, size_t count, int64_t *lengths_ns);

#endif
