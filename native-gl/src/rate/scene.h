/* The built-in scenes. Each stresses one part of the GPU, and the cost of its frame is in proportion to `work`. */
#ifndef DB_SCENE_H
#define DB_SCENE_H

#include "gl/context.h"
#include "rate/timeline.h"

#define DB_SCENE_NAMES "fill-rate|geometry|texturing|mandelbrot|draw-calls"

struct db_scene_state {
    int64_t work;     /* In percent of the standard frame. */
    GLint parameters; /* The location of u_parameters. */
    GLfloat phase;    /* Runs from 0 to 1 over the frames, so that a GPU cannot skip a tile as unchanged. */
};

struct db_scene {
    const char *name;
    GLsizei size; /* The side of the square target. */
    bool (*init)(const struct db_context *context, struct db_scene_state *state);
    void (*draw)(const struct db_scene_state *state);
};

extern const struct db_scene db_scene_fill_rate, db_scene_texturing, db_scene_mandelbrot;
extern const struct db_scene db_scene_geometry, db_scene_draw_calls;

/* Starts the timeline, and adds every frame to it when the GPU has finished it. */
bool db_scene_count_frames(const struct db_context *context, const char *name, int64_t work,
                           struct db_timeline *timeline);

#endif
