#ifndef DB_COMPILER_DISK_CACHE_H
#define DB_COMPILER_DISK_CACHE_H

#include <stdbool.h>
#include <sys/types.h>

/*
 * Gives each worker an empty shader cache under `parent`, on drivers that can be told where to keep it (Mesa and
 * NVIDIA). The cache stays on, as it is for applications, but the user's own does not fill with shaders that will never
 * come again. Both do nothing when `parent` is NULL.
 */

/* In the worker, before it loads the driver. */
bool db_disk_cache_enter(const char *parent);

/* Once the worker has ended. */
void db_disk_cache_remove(const char *parent, pid_t worker);

#endif
