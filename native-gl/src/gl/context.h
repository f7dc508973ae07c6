#ifndef DB_CONTEXT_H
#define DB_CONTEXT_H

#include "base/options.h"
#include "gl/egl_api.h"

/* The side of the surface, which only the preflight draws on. Benchmarks draw into a db_framebuffer. */
enum { DB_SURFACE_SIZE = 64 };

/*
 * The process's one GL context. It may be OpenGL 3.3 core, so keep vertices in buffers and textures in RGBA. It is
 * never destroyed: drivers crash in teardown, and the process is about to end.
 */
struct db_context {
    const char *platform; /* device, surfaceless or default. */
    const char *api;      /* gles3, gles2 or gl33. */
    const char *surface;  /* pbuffer, window or none. */
    bool desktop;         /* OpenGL and not OpenGL ES. */
    bool gl3;             /* Has DB_GL3_FUNCTIONS. */
};

/* Loads the library, makes a context current on the calling thread and fills db_gl. */
bool db_context_init(struct db_context *context, const struct db_common_options *options);

/* Writes a "gl" line that names the driver. */
void db_context_report(const struct db_context *context);

/* Fails when GL has recorded an error; `doing` completes "while ...". */
bool db_gl_check(const char *doing);

/* Returns when everything drawn so far has finished. It reads a pixel back, because some drivers' glFinish is lazy. */
void db_gl_wait(void);

#endif
