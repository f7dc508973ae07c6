#ifndef DB_COMPILER_SAMPLERS_H
#define DB_COMPILER_SAMPLERS_H

#include <stdbool.h>

#include "gl/api.h"

bool db_is_sampler(GLenum type);

/* Binds a texture that suits the sampler type to a unit. The texture is made at first use and kept. */
void db_sampler_bind(GLenum type, GLint unit);

#endif
