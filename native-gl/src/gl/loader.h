#ifndef DB_LOADER_H
#define DB_LOADER_H

#include <stdbool.h>

/* Fills db_egl from the given file, or from the system's EGL for NULL. The library is never unloaded. */
bool db_load_egl(const char *file);

/* Fills db_gl from the same library. A context must be current; gl3 says whether it has DB_GL3_FUNCTIONS. */
bool db_load_gl(bool gl3);

#endif
