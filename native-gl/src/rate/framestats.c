#include "rate/framestats.h"

#include <stdlib.h>
#include <string.h>

#define TABLE_MARK "---PROFILEDATA---"
#define PROCESS_MARK "** Graphics info for pid "

enum {
    SKIPPED_FRAME_FLAG = 8,
    /* The buffer holds 120 frames, but a dump leaves out those that never reached the render thread. */
    FULL_TABLE_ROWS = 100,
    FIRST_CAPACITY = 4096,
};

/* Android has added columns in the middle several times, so they are found by name. */
struct columns {
    int flags;
    int vsync;
    int completed;
};

struct frame {
    int64_t vsync_ns;
    int64_t completed_ns;
};

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static const char *next_field(const char *field) {
    field += strcspn(field, ",\n");
    return *field == ',' ? field + 1 : NULL;
}

static int find_column(const char *header, const char *name) {
    int column = 0;
    for (const char *field = header; field; field = next_field(field), column++) {
        if (strcspn(field, ",\r\n") == strlen(name) && strncmp(field, name, strlen(name)) == 0) {
            return column;
        }
    }
    return -1;
}

/* Returns -1 for a field that is missing, cut off or not a number. */
static int64_t read_field(const char *row, int column) {
    for (; row && column > 0; column--) {
        row = next_field(row);
    }
    if (!row || *row < '0' || *row > '9') {
        return -1;
    }
    char *end;
    int64_t value = strtoll(row, &end, 10);
    return *end == ',' || *end == '\r' || *end == '\n' ? value : -1;
}

/* A frame that is still on the GPU shows no time, the largest one, or that of its slot's previous frame. */
static bool read_finished_frame(const char *row, struct columns columns, int64_t now_ns, struct frame *frame) {
    int64_t flags = read_field(row, columns.flags);
    *frame = (struct frame){read_field(row, columns.vsync), read_field(row, columns.completed)};
    return flags >= 0 && !(flags & SKIPPED_FRAME_FLAG) && frame->vsync_ns > 0 &&
           frame->completed_ns >= frame->vsync_ns && frame->completed_ns <= now_ns;
}

/* Returns whether the frame has been seen; `place` is where it is, or where it belongs. */
static bool find_frame(const struct db_framestats *frames, int64_t vsync_ns, size_t *place) {
    size_t low = 0;
    for (size_t high = frames->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (frames->vsyncs_ns[middle] < vsync_ns) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *place = low;
    return low < frames->count && frames->vsyncs_ns[low] == vsync_ns;
}

static bool insert_frame(struct db_framestats *frames, size_t place, int64_t vsync_ns) {
    if (frames->count == frames->capacity) {
        size_t capacity = frames->capacity ? 2 * frames->capacity : FIRST_CAPACITY;
        int64_t *grown = realloc(frames->vsyncs_ns, capacity * sizeof *grown);
        if (!grown) {
            return false;
        }
        frames->vsyncs_ns = grown;
        frames->capacity = capacity;
    }
    memmove(frames->vsyncs_ns + place + 1, frames->vsyncs_ns + place, (frames->count - place) * sizeof vsync_ns);
    frames->vsyncs_ns[place] = vsync_ns;
    frames->count++;
    return true;
}

/* A full table whose oldest frame is younger than the last dump has overwritten frames that we never saw. */
static enum db_dump_outcome add_table(struct db_framestats *frames, const char *header, const char *end, int64_t now_ns,
                                      struct db_timeline *timeline) {
    struct columns columns = {find_column(header, "Flags"), find_column(header, "IntendedVsync"),
                              find_column(header, "FrameCompleted")};
    if (columns.flags < 0 || columns.vsync < 0 || columns.completed < 0) {
        return DB_DUMP_BAD_TABLE;
    }
    int rows = 0;
    bool gap = true;
    for (const char *row = next_line(header); row < end; row = next_line(row)) {
        struct frame frame;
        size_t place;
        if (!read_finished_frame(row, columns, now_ns, &frame)) {
            continue;
        }
        rows++;
        gap = gap && frame.vsync_ns > frames->newest_ns && frame.completed_ns > timeline->start_ns;
        if (!find_frame(frames, frame.vsync_ns, &place)) {
            if (!insert_frame(frames, place, frame.vsync_ns)) {
                return DB_DUMP_NO_MEMORY;
            }
            db_timeline_add(timeline, frame.completed_ns, 1);
        }
    }
    return gap && rows >= FULL_TABLE_ROWS ? DB_DUMP_FRAMES_LOST : DB_DUMP_READ;
}

/* With several users or profiles a package has several processes; we stay with the first that we saw. */
static const char *find_process(struct db_framestats *frames, const char *dump) {
    for (const char *mark = strstr(dump, PROCESS_MARK); mark; mark = strstr(mark + 1, PROCESS_MARK)) {
        long pid = strtol(mark + strlen(PROCESS_MARK), NULL, 10);
        if (frames->pid == 0 || frames->pid == pid) {
            frames->pid = pid;
            return mark;
        }
    }
    return NULL;
}

enum db_dump_outcome db_framestats_add(struct db_framestats *frames, const char *dump, int64_t now_ns,
                                       struct db_timeline *timeline) {
    const char *process = find_process(frames, dump);
    if (!process) {
        return DB_DUMP_NO_PROCESS;
    }
    const char *next_process = strstr(process + 1, PROCESS_MARK);
    frames->newest_ns = frames->count > 0 ? frames->vsyncs_ns[frames->count - 1] : 0;
    enum db_dump_outcome outcome = DB_DUMP_NO_TABLE;
    const char *table = strstr(process, TABLE_MARK);
    while (table && (!next_process || table < next_process)) {
        const char *header = next_line(table);
        const char *end = strstr(header, TABLE_MARK);
        if (!end) {
            /* The dump was cut. The next one has these frames again. */
            break;
        }
        outcome = add_table(frames, header, end, now_ns, timeline);
        if (outcome != DB_DUMP_READ) {
            break;
        }
        table = strstr(next_line(end), TABLE_MARK);
    }
    return outcome;
}

void db_framestats_destroy(struct db_framestats *frames) {
    free(frames->vsyncs_ns);
    *frames = (struct db_framestats){0};
}
