#ifndef DB_COMPILER_BLOCKS_H
#define DB_COMPILER_BLOCKS_H

#include "gl/api.h"

/* The inputs of OpenGL ES 3 that live in buffers. */

/* Puts zeros behind every storage block and atomic counter: a GPU may fault on one that has no buffer. */
void db_blocks_init(void);

/* Gives each uniform block of the program a buffer, with db_value_at() in every member. */
void db_blocks_set(GLuint program);

#endif
