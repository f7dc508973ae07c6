#include "compiler/schedule.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/failure.h"
#include "base/json.h"
#include "compiler/disturbance.h"
#include "compiler/estimate.h"
#include "compiler/record.h"

/* How many cases take turns at a time. Each has a GL context, and so takes memory. */
enum { SLOTS = 16 };

/* Progress is counted in these parts of a case. */
enum { STEPS = 100 };
/* Each line wakes whoever reads it, perhaps on this very device. */
#define PROGRESS_INTERVAL_NS (500 * DB_NS_PER_MS)

/* For each case: the most disturbed samples that are reported. */
enum { MAX_DISTURBED = 128 };
enum { START_FAILURE_SIZE = 200 };

struct slot {
    const struct db_case *of; /* NULL when free. */
    struct db_worker worker;
    struct db_estimate estimate;
    size_t samples;
    int64_t *ns[DB_PHASE_COUNT];
    size_t disturbed;
    int64_t disturbed_ns[MAX_DISTURBED];
    char start_failure[START_FAILURE_SIZE]; /* Empty unless it had to be started again alone. */
};

struct schedule {
    const struct db_plan *plan;
    const struct db_worker_settings *settings;
    size_t iterations;
    size_t ended;
    int64_t group_start_ns;
    struct db_disturbance disturbance;
    struct slot slots[SLOTS];
};

static void end_case(struct schedule *schedule, struct slot *slot, const char *error) {
    db_worker_stop(&slot->worker, schedule->settings);
    if (error) {
        db_record_error(slot->of, error);
    } else {
        db_record_begin(slot->of, slot->ns, slot->samples);
        db_json_ints("disturbedNs", slot->disturbed_ns, slot->disturbed);
        if (slot->start_failure[0]) {
            db_json_string("startFailure", slot->start_failure);
        }
        db_json_end();
    }
    slot->of = NULL;
    slot->start_failure[0] = '\0';
    slot->disturbed = 0;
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

static void set_aside(struct slot *slot, const struct db_timing *timing) {
    if (slot->disturbed < MAX_DISTURBED) {
        slot->disturbed_ns[slot->disturbed++] = db_timing_total_ns(timing);
    }
}

static void start_over(struct slot *slot) {
    for (size_t i = 0; i < slot->samples; i++) {
        struct db_timing timing;
        for (int phase = 0; phase < DB_PHASE_COUNT; phase++) {
            timing.ns[phase] = slot->ns[phase][i];
        }
        set_aside(slot, &timing);
    }
    slot->samples = 0;
    slot->estimate = (struct db_estimate){0};
}

static void take_in(struct schedule *schedule, struct slot *slot, const struct db_turn *turn, int64_t start_ns) {
    int64_t now_ns = db_now_ns();
    /* A fixed number of iterations asks for a short run, so it never waits. */
    enum db_conditions conditions = schedule->iterations
                                        ? DB_UNDISTURBED
                                        : db_disturbance_judge(&schedule->disturbance, turn->probe_ns,
                                                               now_ns - start_ns, now_ns - schedule->group_start_ns);
    if (conditions == DB_DISTURBED) {
        for (size_t i = 0; i < turn->count; i++) {
            set_aside(slot, &turn->timings[i]);
        }
        return;
    }
    for (size_t i = 0; conditions == DB_DISTURBED_UNTIL_NOW && i < SLOTS; i++) {
        start_over(&schedule->slots[i]);
    }
    keep(slot, turn);
    if (schedule->iterations ? slot->samples == schedule->iterations : db_estimate_is_enough(&slot->estimate)) {
        end_case(schedule, slot, NULL);
    }
}

/* A GPU that was reset takes every context with it. The cases keep their samples and get new workers. */
static bool stop_workers_after_loss(struct schedule *schedule, enum db_turn_outcome outcome) {
    bool lost = outcome == DB_TURN_CRASHED || outcome == DB_TURN_HUNG;
    for (size_t i = 0; lost && i < SLOTS; i++) {
        db_worker_stop(&schedule->slots[i].worker, schedule->settings);
    }
    return lost;
}

static void take_turn(struct schedule *schedule, struct slot *slot) {
    struct db_turn turn;
    struct db_turn_request request = {.most_samples = schedule->iterations ? 1 : DB_TURN_SAMPLES,
                                      .probe_limit_ns = db_disturbance_limit_ns(&schedule->disturbance)};
    int64_t start_ns = db_now_ns();
    enum db_turn_outcome outcome = db_worker_take_turn(&slot->worker, schedule->settings, slot->of, request, &turn);
    if (outcome == DB_TURN_MEASURED) {
        take_in(schedule, slot, &turn, start_ns);
        return;
    }
    end_case(schedule, slot, db_failure());
    stop_workers_after_loss(schedule, outcome);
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

static size_t most_at_work(void) {
    cpu_set_t allowed;
    size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
    return cores < DB_MOST_AT_WORK ? cores : DB_MOST_AT_WORK;
}

/* The details after a colon may be a compiler's whole log. */
static void note_start_failure(struct slot *slot, const char *why) {
    snprintf(slot->start_failure, sizeof slot->start_failure, "%.*s", (int)strcspn(why, ":"), why);
}

/*
 * Loading the driver and a case's first compilation are not measured, so the cases do them side by side. A case that
 * fails here may be another's victim. It is left without a worker, and its first turn tries again alone.
 */
static void prepare_group(struct schedule *schedule, size_t cases, size_t most) {
    const struct db_worker_settings *settings = schedule->settings;
    const struct db_turn_request request = {.probe_limit_ns = INT64_MAX, .rehearses = true};
    struct slot *next = schedule->slots, *busy[DB_MOST_AT_WORK];
    struct db_worker *workers[DB_MOST_AT_WORK];
    for (size_t count = 0;;) {
        for (; count < most && next < schedule->slots + cases; next++) {
            busy[count] = next;
            workers[count] = &next->worker;
            count += db_worker_ask(&next->worker, settings, next->of, request);
        }
        if (count == 0) {
            return;
        }
        size_t first = count == 1 ? 0 : db_worker_await_any(workers, count, settings);
        struct db_turn unused;
        enum db_turn_outcome outcome =
            first < count ? db_worker_collect(workers[first], settings, &unused) : DB_TURN_HUNG;
        for (size_t i = 0; outcome != DB_TURN_MEASURED && i < count; i++) {
            if (i == first || first == count) {
                note_start_failure(busy[i], i == first ? db_failure() : "the driver hung");
            }
        }
        if (outcome == DB_TURN_HUNG && count == 1) {
            /* It has had the device to itself for the whole timeout. */
            end_case(schedule, busy[0], db_failure());
        }
        /* The runner takes a long silence for a hang. */
        report_progress(schedule);
        if (stop_workers_after_loss(schedule, outcome)) {
            return;
        }
        count--;
        busy[first] = busy[count];
        workers[first] = workers[count];
    }
}

static void run_next_group(struct schedule *schedule) {
    size_t cases = 0;
    for (; cases < SLOTS && schedule->ended + cases < schedule->plan->count; cases++) {
        schedule->slots[cases].of = &schedule->plan->cases[schedule->ended + cases];
    }
    size_t most = most_at_work();
    if (cases > 1 && most > 1) {
        prepare_group(schedule, cases, most);
        /* While every core was busy, the drivers' background threads may have had none. */
        db_sleep_until_ns(db_now_ns() + DB_CACHE_WRITE_NS);
    }
    schedule->group_start_ns = db_now_ns();
    schedule->disturbance.lost_ns = 0;
    int64_t reported_ns = schedule->group_start_ns;
    for (struct slot *slot; (slot = furthest_behind(schedule)) != NULL;) {
        take_turn(schedule, slot);
        if (db_now_ns() - reported_ns >= PROGRESS_INTERVAL_NS) {
            reported_ns = db_now_ns();
            report_progress(schedule);
        }
    }
    report_progress(schedule);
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
