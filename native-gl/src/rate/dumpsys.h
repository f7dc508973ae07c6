#ifndef DB_DUMPSYS_H
#define DB_DUMPSYS_H

#include <stdbool.h>

/* Asks Android for an app's frame statistics, into one buffer that serves every call. */
struct db_dumpsys {
    char *text;
};

bool db_dumpsys_init(struct db_dumpsys *dumpsys);
void db_dumpsys_destroy(struct db_dumpsys *dumpsys);

/* Replaces the text with both output streams of `dumpsys gfxinfo PACKAGE framestats`. */
bool db_dumpsys_framestats(struct db_dumpsys *dumpsys, const char *package);

#endif
