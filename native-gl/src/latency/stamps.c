#include "latency/stamps.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/failure.h"
#include "devbench.h"
#include "workload/shared.h"

#define MARKER "devbench-time"
#define SPACES " \t"

bool db_stamps_init(struct db_stamps *stamps, const char *from, const char *to) {
    if (strlen(from) >= DEVBENCH_TAG_SIZE_ || strlen(to) >= DEVBENCH_TAG_SIZE_ || strcmp(from, to) == 0) {
        return db_fail("the two tags must differ, and have fewer than %u characters", DEVBENCH_TAG_SIZE_);
    }
    *stamps = (struct db_stamps){.begun_ns = db_now_ns()};
    stamps->shared = db_share(DEVBENCH_TIMES_VARIABLE_, sizeof *stamps->shared, &stamps->file);
    if (!stamps->shared) {
        return db_fail("cannot share memory with the command: %s. Set TMPDIR to a writable folder.", strerror(errno));
    }
    stamps->shared->magic = DEVBENCH_TIMES_MAGIC_;
    strcpy(stamps->shared->tracks[DB_START].tag, from);
    strcpy(stamps->shared->tracks[DB_END].tag, to);
    return true;
}

void db_stamps_destroy(struct db_stamps *stamps) {
    db_unshare(DEVBENCH_TIMES_VARIABLE_, stamps->shared, sizeof *stamps->shared, stamps->file);
}

static bool whole_number(const char *word, uint64_t *value) {
    if (!word || word[strspn(word, "0123456789")] != '\0') {
        return false;
    }
    errno = 0;
    *value = strtoull(word, NULL, 10);
    return errno == 0;
}

/* `line` begins with the marker. */
static bool take(struct db_stamps *stamps, const char *line) {
    char words[DB_LINE_SIZE];
    char *rest = NULL;
    snprintf(words, sizeof words, "%s", line + strlen(MARKER));
    const char *tag = strtok_r(words, SPACES, &rest);
    const char *time = strtok_r(NULL, SPACES, &rest);
    const char *iteration = strtok_r(NULL, SPACES, &rest);
    int64_t now_ns = db_now_ns();
    uint64_t ns = (uint64_t)now_ns;
    uint64_t id = 0;
    /* A shell cannot read the monotonic clock, so it may leave that to us. */
    bool timed = (time && strcmp(time, "now") == 0) || whole_number(time, &ns);
    if (!timed || (iteration && !whole_number(iteration, &id)) || strtok_r(NULL, SPACES, &rest)) {
        return db_fail("the line '%.200s' is not of the form '" MARKER " TAG NANOSECONDS [ID]', with whole numbers. "
                       "Print each line with one write, so that the lines of two processes cannot mix.",
                       line);
    }
    struct devbench_stamp_ *stamp = devbench_claim_(stamps->shared, tag, id);
    if (!stamp) {
        return true;
    }
    if (ns < (uint64_t)stamps->begun_ns || ns > (uint64_t)now_ns) {
        return db_fail("the time in the line '%.200s' is not of this run, in which the monotonic clock went from "
                       "%" PRId64 " to %" PRId64 ". Send the nanoseconds of CLOCK_MONOTONIC, as System.nanoTime() "
                       "and time.monotonic_ns() give them, or the word 'now'; and no lines of an older log.",
                       line, stamps->begun_ns, now_ns);
    }
    __atomic_store_n(&stamp->ns, (int64_t)ns, __ATOMIC_RELEASE);
    return true;
}

/* Whatever stands before the marker is a logger's heading. */
static void end_line(struct db_stamps *stamps, struct db_line *line) {
    line->text[line->length] = '\0';
    line->length = 0;
    const char *marker = strstr(line->text, MARKER);
    while (marker && marker[strlen(MARKER)] != ' ' && marker[strlen(MARKER)] != '\t') {
        marker = strstr(marker + 1, MARKER);
    }
    if (marker && !stamps->refused) {
        stamps->refused = !take(stamps, marker);
    }
}

void db_stamps_listen(void *listener, int stream, const char *text, size_t length) {
    struct db_stamps *stamps = listener;
    struct db_line *line = &stamps->lines[stream];
    for (size_t index = 0; index < length; index++) {
        if (text[index] == '\n' || text[index] == '\r') {
            end_line(stamps, line);
            continue;
        }
        if (line->length == DB_LINE_SIZE - 1) {
            /* A timestamp is at the end of its line. */
            line->length -= DB_LINE_SIZE / 2;
            memmove(line->text, line->text + DB_LINE_SIZE / 2, line->length);
        }
        line->text[line->length++] = text[index] ? text[index] : '?';
    }
}

void db_stamps_flush(struct db_stamps *stamps) {
    for (size_t stream = 0; stream < DB_COUNT(stamps->lines); stream++) {
        end_line(stamps, &stamps->lines[stream]);
    }
}

size_t db_stamps_count(const struct db_stamps *stamps, enum db_side side) {
    uint32_t claimed = __atomic_load_n(&stamps->shared->tracks[side].claimed, __ATOMIC_RELAXED);
    return claimed < DEVBENCH_STAMPS_ ? claimed : DEVBENCH_STAMPS_;
}

const char *db_stamps_tag(const struct db_stamps *stamps, enum db_side side) {
    return stamps->shared->tracks[side].tag;
}

const char *db_stamps_other_tag(const struct db_stamps *stamps) {
    return stamps->shared->other[0] ? stamps->shared->other : NULL;
}
