#ifndef DB_COMPILER_INPUTS_H
#define DB_COMPILER_INPUTS_H

#include "gl/context.h"

/* Enough for one primitive of any kind. The first four are a quad, as a triangle strip. */
enum { DB_INPUT_VERTICES = 6 };

/* Feeds any program, by asking the driver what it takes. Once for the process's context. */
void db_inputs_init(const struct db_context *context);

/*
 * Sets every attribute and uniform of the program in use. Allocates nothing. Attributes get the corners of a quad,
 * matrices the identity, other floats 0.5, and integers and booleans 1. Samplers get a small texture, except for the
 * multisample, buffer, cube array and external kinds. Images, doubles, subroutines and the fixed pipeline's state keep
 * GL's defaults.
 */
void db_inputs_set(const struct db_context *context, GLuint program);

#endif
