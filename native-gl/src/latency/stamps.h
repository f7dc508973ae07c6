/* The timestamps of two tags, however they arrive: through devbench.h, or as lines "devbench-time TAG NS [ID]". */
#ifndef DB_STAMPS_H
#define DB_STAMPS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum db_side { DB_START, DB_END };

enum { DB_LINE_SIZE = 4096 };

struct db_stamps {
    struct devbench_times_ *shared;
    int file;
    int64_t begun_ns;
    bool refused; /* a line was wrong, and db_fail() has been told why */
    struct db_line {
        size_t length;
        char text[DB_LINE_SIZE];
    } lines[2]; /* the unfinished line of each stream */
};

/* Commands that are started afterwards send their times here. */
bool db_stamps_init(struct db_stamps *stamps, const char *from, const char *to);
void db_stamps_destroy(struct db_stamps *stamps);

/* A listener for a db_command. */
void db_stamps_listen(void *stamps, int stream, const char *text, size_t length);

/* Takes the last lines of a command that has succeeded, if they had no line break. */
void db_stamps_flush(struct db_stamps *stamps);

size_t db_stamps_count(const struct db_stamps *stamps, enum db_side side);
const char *db_stamps_tag(const struct db_stamps *stamps, enum db_side side);

/* A tag that was sent and is neither of the two, or NULL. */
const char *db_stamps_other_tag(const struct db_stamps *stamps);

#endif
