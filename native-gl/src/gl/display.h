#ifndef DB_DISPLAY_H
#define DB_DISPLAY_H

#include "gl/egl_api.h"

/*
 * Initializes a display that needs no window system: a GPU's EGL device, else Mesa's surfaceless platform, else the
 * default display, which is Android's. Names the choice in *platform. Returns NULL after db_fail().
 */
EGLDisplay db_display_open(const char **platform);

#endif
