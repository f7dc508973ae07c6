#include "latency/pairs.h"

#include <inttypes.h>

#include "base/failure.h"
#include "devbench.h"

struct event {
    int64_t ns;
    uint64_t id;
    enum db_side side;
    enum { PAIRED, OPEN, OVERLAPPED, UNSTARTED } state;
    int64_t length_ns;
};

static int by_time(const void *left, const void *right) {
    const struct event *one = left;
    const struct event *other = right;
    return one->ns < other->ns ? -1 : one->ns > other->ns ? 1 : (int)one->side - (int)other->side;
}

static int by_id(const void *left, const void *right) {
    const struct event *one = left;
    const struct event *other = right;
    return one->id < other->id ? -1 : one->id > other->id ? 1 : by_time(left, right);
}

static size_t copy_whole_stamps(const struct db_stamps *stamps, enum db_side side, size_t count, struct event *events) {
    size_t copied = 0;
    for (size_t index = 0; index < count; index++) {
        const struct devbench_stamp_ *stamp = &stamps->shared->tracks[side].stamps[index];
        int64_t ns = __atomic_load_n(&stamp->ns, __ATOMIC_ACQUIRE);
        if (ns != 0) {
            events[copied++] = (struct event){ns, stamp->id, side, side == DB_START ? OPEN : UNSTARTED, 0};
        }
    }
    return copied;
}

static void match(struct event *events, size_t count) {
    qsort(events, count, sizeof *events, by_id);
    for (size_t index = 0; index + 1 < count; index++) {
        struct event *start = &events[index];
        struct event *next = start + 1;
        if (start->side != DB_START || next->id != start->id) {
            continue;
        }
        /* One reading of the clock may end an iteration and start the next. */
        if (next->side == DB_START && index + 2 < count && next[1].id == next->id && next[1].ns == next->ns) {
            next->side = next[1].side;
            next[1].side = DB_START;
            next[1].state = OPEN;
        }
        if (next->side == DB_END) {
            start->state = next->state = PAIRED;
            start->length_ns = next->ns - start->ns;
        } else {
            start->state = OVERLAPPED;
        }
    }
    qsort(events, count, sizeof *events, by_time);
}

static bool complain(const struct db_stamps *stamps, const struct event *event, size_t done) {
    const char *from = db_stamps_tag(stamps, DB_START);
    const char *to = db_stamps_tag(stamps, DB_END);
    char id[40] = "";
    if (event->id != 0) {
        snprintf(id, sizeof id, " (id %" PRIu64 ")", event->id);
    }
    if (event->state == UNSTARTED) {
        return db_fail("'%s'%s came without a '%s' before it, after %zu iterations. Check the order of the two tags, "
                       "and that each is sent once in an iteration.",
                       to, id, from, done);
    }
    if (event->state == OVERLAPPED) {
        return db_fail("'%s' came again before the '%s' of iteration %zu%s. Either that was lost, or iterations "
                       "overlap: then give each an id of its own.",
                       from, to, done + 1, id);
    }
    return db_fail("the '%s' of iteration %zu%s never arrived.", to, done + 1, id);
}

static bool collect(const struct db_stamps *stamps, const struct event *events, size_t total, size_t count,
                    int64_t *lengths_ns) {
    size_t done = 0;
    for (size_t index = 0; index < total && done < count; index++) {
        if (events[index].state != PAIRED) {
            return complain(stamps, &events[index], done);
        }
        if (events[index].side == DB_START) {
            lengths_ns[done++] = events[index].length_ns;
        }
    }
    return done == count ||
           db_fail("the '%s' of iteration %zu of %zu never arrived.", db_stamps_tag(stamps, DB_START), done + 1, count);
}

bool db_pair(const struct db_stamps *stamps, size_t count, int64_t *lengths_ns) {
    size_t ends = db_stamps_count(stamps, DB_END);
    size_t starts = db_stamps_count(stamps, DB_START);
    struct event *events = calloc(starts + ends + 1, sizeof *events);
    if (!events) {
        return db_fail("there is no memory for the timestamps.");
    }
    size_t total = copy_whole_stamps(stamps, DB_END, ends, events);
    total += copy_whole_stamps(stamps, DB_START, starts, events + total);
    match(events, total);
    bool paired = collect(stamps, events, total, count, lengths_ns);
    free(events);
    return paired;
}
