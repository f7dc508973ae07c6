#include "compiler/schedule.h"

#include <stdlib.h>

#include "base/failure.h"
#include "base/json.h"
#include "compiler/estimate.h"

/* How many cases take turns at a time. Each has a GL context, and so takes memory. */
enum { SLOTS = 16 };

/* Progress is counted in these parts of a case. */
enum { STEPS = 100 };

static const char *const phase_keys[DB_PHASE_COUNT] = {"vertexCompileNs", "fragmentCompileNs", "linkNs",
                                                       "specializationNs"};

struct slot {
    const struct db_case *of; /* NULL when free. */
    struct db_worker worker;
    struct db_estimate estimate;
    size_t samples;
    int64_t *ns[DB_PHASE_COUNT];
};

struct schedule {
    const struct db_plan *plan;
    const struct db_worker_settings *settings;
    size_t iterations;
    size_t ended;
    struct slot slots[SLOTS];
};

static void end_case(struct schedule *schedule, struct slot *slot, const char *error) {
    db_worker_stop(&slot->worker, schedule->settings);
    db_json_begin("case");
    db_json_string("name", slot->of->name);
    if (error) {
        db_json_string("error", error);
    }
    int phases = error ? 0 : slot->of->kind == DB_CASE_INVALID ? DB_LINK : DB_PHASE_COUNT;
    for (int phase = 0; phase < phases; phase++) {
        db_json_ints(phase_keys[phase], slot->ns[phase], slot->samples);
    }
    db_json_end();
    slot->of = NULL;
    slot->samples = 0;
    slot->estimate = (struct db_estimate){0};
    schedule->ended++;
}

static void keep(struct slot *slot, const struct db_turn *turn) {
    for (size_t i = 0; i < turn->count; i++, slot->samples++) {
        for (int phase = 0; phase < DB_PHASE_COUNT; phase++) {
            slot->ns[phase][slot->samples] = turn->timings[i].ns[phase];
        }
    }
    db_estimate_add(&slot->estimate, turn);
}

static void take_turn(struct schedule *schedule, struct slot *slot) {
    struct db_turn turn;
    size_t most = schedule->iterations ? 1 : DB_TURN_SAMPLES;
    enum db_turn_outcome outcome = db_worker_take_turn(&slot->worker, schedule->settings, slot->of, most, &turn);
    if (outcome == DB_TURN_MEASURED) {
        keep(slot, &turn);
        if (schedule->iterations ? slot->samples == schedule->iterations : db_estimate_is_enough(&slot->estimate)) {
            end_case(schedule, slot, NULL);
        }
        return;
    }
    end_case(schedule, slot, db_failure());
    /* A GPU that was reset takes every context with it. The other cases keep their samples and get new ones. */
    for (size_t i = 0; outcome == DB_TURN_LOST && i < SLOTS; i++) {
        db_worker_stop(&schedule->slots[i].worker, schedule->settings);
    }
}

static double progress_of(const struct schedule *schedule, const struct slot *slot) {
    return schedule->iterations ? (double)slot->samples / (double)schedule->iterations
                                : db_estimate_progress(&slot->estimate);
}

static void report_progress(const struct schedule *schedule) {
    double done = (double)schedule->ended;
    for (size_t i = 0; i < SLOTS; i++) {
        done += progress_of(schedule, &schedule->slots[i]);
    }
    db_json_progress((int64_t)(done * STEPS), (int64_t)(schedule->plan->count * STEPS));
}

/* Giving it the next turn spreads every case's samples over the same stretch of time, whether it takes few or many. */
static struct slot *furthest_behind(struct schedule *schedule) {
    struct slot *found = NULL;
    for (struct slot *slot = schedule->slots; slot < schedule->slots + SLOTS; slot++) {
        if (slot->of && (!found || progress_of(schedule, slot) < progress_of(schedule, found))) {
            found = slot;
        }
    }
    return found;
}

static void run_next_group(struct schedule *schedule) {
    for (size_t i = 0; i < SLOTS && schedule->ended + i < schedule->plan->count; i++) {
        schedule->slots[i].of = &schedule->plan->cases[schedule->ended + i];
    }
    for (struct slot *slot; (slot = furthest_behind(schedule)) != NULL;) {
        take_turn(schedule, slot);
        report_progress(schedule);
    }
}

bool db_schedule_run(const struct db_plan *plan, const struct db_worker_settings *settings, size_t iterations) {
    struct schedule schedule = {.plan = plan, .settings = settings, .iterations = iterations};
    size_t capacity = iterations ? iterations : DB_MAX_TURNS * DB_TURN_SAMPLES;
    int64_t *storage = calloc(capacity * SLOTS * DB_PHASE_COUNT, sizeof *storage);
    if (!storage) {
        return db_fail("out of memory");
    }
    for (size_t i = 0; i < SLOTS * DB_PHASE_COUNT; i++) {
        schedule.slots[i / DB_PHASE_COUNT].ns[i % DB_PHASE_COUNT] = storage + i * capacity;
    }
    while (schedule.ended < plan->count) {
        run_next_group(&schedule);
    }
    free(storage);
    return true;
}
