/*
 * Reads the output of `dumpsys gfxinfo PACKAGE framestats`, in which every window of the app lists its last 120 frames,
 * and turns a sequence of such dumps into each finished frame, once.
 */
#ifndef DB_FRAMESTATS_H
#define DB_FRAMESTATS_H

#include "rate/timeline.h"

enum db_dump_outcome {
    DB_DUMP_READ,
    DB_DUMP_NO_PROCESS,  /* the app is not running, or not the process that we saw before */
    DB_DUMP_NO_TABLE,    /* it runs, but has no window yet or did not answer */
    DB_DUMP_BAD_TABLE,   /* the columns that we need are missing */
    DB_DUMP_FRAMES_LOST, /* a window drew more than its buffer holds since the last dump */
    DB_DUMP_NO_MEMORY,
};

struct db_framestats {
    long pid;          /* of the app; 0 until a dump has shown it */
    int64_t newest_ns; /* the last vsync of the dumps before the current one */
    size_t count;
    size_t capacity;
    int64_t *vsyncs_ns; /* of the frames that have been seen, ascending */
};

/*
 * Adds the dump's new frames to the timeline, each at the time it was completed. Windows that are drawn for the same
 * vsync make one frame. `now_ns` is a time after the dump was taken.
 */
enum db_dump_outcome db_framestats_add(struct db_framestats *frames, const char *dump, int64_t now_ns,
                                       struct db_timeline *timeline);

void db_framestats_destroy(struct db_framestats *frames);

#endif
