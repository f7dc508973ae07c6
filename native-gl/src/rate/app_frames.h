#ifndef DB_APP_FRAMES_H
#define DB_APP_FRAMES_H

#include "rate/timeline.h"

/*
 * Starts the timeline and counts the frames of an Android app. `drive`, unless NULL, is a shell command that is run
 * again whenever it ends. Fails if the app or that command dies, frames are lost, or none is drawn after the warm-up.
 */
bool db_app_count_frames(const char *package, const char *drive, size_t warmup_samples, struct db_timeline *timeline);

#endif
