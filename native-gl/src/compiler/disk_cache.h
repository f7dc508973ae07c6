#ifndef DB_COMPILER_DISK_CACHE_H
#define DB_COMPILER_DISK_CACHE_H

#include <stdbool.h>
#include <sys/types.h>

/*
 * Gives each worker an empty shader cache under `parent`, where the driver can be told where to keep it (Android, Mesa
 * and NVIDIA). The cache is on, as it is for applications, but the user's own does not fill with shaders that will
 * never come again. Both do nothing when `parent` is NULL.
 */

#ifdef __ANDROID__
#define DB_ANDROID_EGL "libEGL.so"
#else
#define DB_ANDROID_EGL NULL
#endif

/* In the worker, before it loads the driver. `android_egl` is DB_ANDROID_EGL. */
bool db_disk_cache_enter(const char *parent, const char *android_egl);

/* Once the worker has ended. */
void db_disk_cache_remove(const char *parent, pid_t worker);

#endif
