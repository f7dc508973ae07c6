#include "compiler/half.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/failure.h"
#include "base/json.h"
#include "compiler/peer.h"
#include "compiler/record.h"

enum { MOST_TURNS = 16 };

enum outcome { MEASURED, FAILED, ABANDONED };

struct result {
    size_t samples;
    int64_t ns[DB_PHASE_COUNT][MOST_TURNS];
};

struct side {
    const struct db_worker_settings *settings;
    struct db_worker worker;
    int peer;
};

static bool check_turns(const char *turns, size_t cases) {
    for (size_t i = 0; i < cases; i++) {
        size_t count = strspn(turns, "12");
        if (count == 0 || count > MOST_TURNS || turns[count] != (i + 1 < cases ? ',' : '\0')) {
            return db_fail("--turns needs up to %d of the digits 1 and 2 for each case, with commas between the cases",
                           MOST_TURNS);
        }
        turns += count + 1;
    }
    return true;
}

static bool ask(struct side *side, const struct db_case *of, size_t samples, bool cold, struct db_turn *turn) {
    struct db_turn_request request = {.most_samples = samples, .probe_limit_ns = INT64_MAX, .cold = cold};
    return db_worker_take_turn(&side->worker, side->settings, of, request, turn) == DB_TURN_MEASURED;
}

static enum outcome measure(struct side *side, const struct db_case *of, const char *turns, struct result *result) {
    struct db_turn turn;
    if (!ask(side, of, 0, false, &turn)) {
        return FAILED;
    }
    if (!db_peer_signal(side->peer) || !db_peer_await(side->peer)) {
        return ABANDONED;
    }
    size_t count = strspn(turns, "12");
    for (; result->samples < count; result->samples++) {
        bool first = turns[result->samples] == '1';
        if (!first && !db_peer_await(side->peer)) {
            return ABANDONED;
        }
        /* A case that gets a single turn is a slow one, whose warm-up would cost as much as its sample. */
        if (!ask(side, of, 1, count == 1, &turn)) {
            return FAILED;
        }
        for (int phase = 0; phase < DB_PHASE_COUNT; phase++) {
            result->ns[phase][result->samples] = turn.timings[0].ns[phase];
        }
        if (!db_peer_signal(side->peer) || (first && !db_peer_await(side->peer))) {
            return ABANDONED;
        }
    }
    return MEASURED;
}

/* The worker is started afterwards, so the two drivers load at the same time. */
static bool meet(struct db_half half, int *peer) {
    *peer = half.listen ? db_peer_listen(half.listen) : half.connect ? db_peer_connect(half.connect) : -1;
    if (half.listen && *peer >= 0) {
        db_json_begin("ready");
        db_json_end();
        *peer = db_peer_accept(*peer);
    }
    return *peer >= 0 || (!half.listen && !half.connect);
}

static void report(const struct db_case *of, struct result *result) {
    int64_t *phases[DB_PHASE_COUNT];
    for (int phase = 0; phase < DB_PHASE_COUNT; phase++) {
        phases[phase] = result->ns[phase];
    }
    db_record_begin(of, phases, result->samples);
    db_json_end();
}

bool db_half_run(const struct db_plan *plan, const struct db_worker_settings *settings, struct db_half half) {
    struct side side = {.settings = settings};
    if (!check_turns(half.turns, plan->count) || !meet(half, &side.peer)) {
        return false;
    }
    struct result *results = calloc(plan->count, sizeof *results);
    if (!results) {
        close(side.peer);
        return db_fail("out of memory");
    }
    size_t done = 0;
    enum outcome outcome = MEASURED;
    for (const char *turns = half.turns; done < plan->count; done++, turns += strspn(turns, "12") + 1) {
        outcome = measure(&side, &plan->cases[done], turns, &results[done]);
        if (outcome != MEASURED) {
            break;
        }
    }
    /* Nothing is written before the end: each line wakes whoever reads it, perhaps on this very device. */
    if (outcome == FAILED) {
        db_record_error(&plan->cases[done], db_failure());
    }
    db_worker_stop(&side.worker, settings);
    close(side.peer);
    for (size_t i = 0; i < done; i++) {
        report(&plan->cases[i], &results[i]);
    }
    free(results);
    return true;
}
