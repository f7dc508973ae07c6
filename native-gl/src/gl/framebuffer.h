#ifndef DB_FRAMEBUFFER_H
#define DB_FRAMEBUFFER_H

#include <stdbool.h>

#include "gl/api.h"

/* An RGBA8 target. It is a texture, because some backends read back zeros from a renderbuffer or a surface. */
struct db_framebuffer {
    GLuint name;
    GLuint texture;
};

/* Also binds it and sets the viewport to it. */
bool db_framebuffer_init(struct db_framebuffer *framebuffer, GLsizei width, GLsizei height);
void db_framebuffer_destroy(struct db_framebuffer *framebuffer);

#endif
