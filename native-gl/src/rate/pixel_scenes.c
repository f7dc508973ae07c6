/* The scenes whose cost is per pixel. Layers are blended, or a tiling GPU would shade only the top one. */
#include <stdio.h>
#include <stdlib.h>

#include "rate/scene.h"
#include "workload/drawing.h"

enum { SIZE = 512, FILL_LAYERS = 64, TEXTURE_LAYERS = 2, TEXTURE_SIZE = 1024, MANDELBROT_ITERATIONS = 200 };

static bool init_layers(const struct db_context *context, const char *fragment, struct db_scene_state *state) {
    db_drawing_use_quad();
    db_gl.Enable(GL_BLEND);
    db_gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return db_drawing_use_program(context, db_quad_vertex_shader, fragment, &state->parameters);
}

static bool init_fill_rate(const struct db_context *context, struct db_scene_state *state) {
    return init_layers(context,
                       "precision mediump float;\n"
                       "uniform vec4 u_parameters;\n"
                       "void main() {\n"
                       "    gl_FragColor = u_parameters;\n"
                       "}\n",
                       state);
}

static void draw_fill_rate(const struct db_scene_state *state) {
    db_gl.Uniform4f(state->parameters, state->phase, 0.6f, 1 - state->phase, 0.25f);
    db_drawing_cover_rows(SIZE, SIZE, SIZE * FILL_LAYERS * state->work / 100);
}

const struct db_scene db_scene_fill_rate = {"fill-rate", SIZE, init_fill_rate, draw_fill_rate};

/* Four trilinear lookups, each at its own scale and angle, so that none finds another's texels in the cache. */
static const char texturing_shader[] =
    DB_FRAGMENT_PRECISION "uniform sampler2D u_noise;\n"
                          "uniform vec4 u_parameters;\n"
                          "varying vec2 v_place;\n"
                          "void main() {\n"
                          "    vec2 place = v_place + u_parameters.xy;\n"
                          "    vec4 sum = texture2D(u_noise, place * 0.7) + texture2D(u_noise, place.yx * 0.9)\n"
                          "             + texture2D(u_noise, place * -1.3) + texture2D(u_noise, place.yx * -0.6);\n"
                          "    gl_FragColor = vec4(sum.rgb * 0.25, 0.5);\n"
                          "}\n";

static bool init_texturing(const struct db_context *context, struct db_scene_state *state) {
    GLubyte *noise = db_drawing_noise(TEXTURE_SIZE * TEXTURE_SIZE);
    if (!noise) {
        return false;
    }
    db_drawing_use_texture(TEXTURE_SIZE, TEXTURE_SIZE, noise, GL_REPEAT);
    free(noise);
    db_gl.GenerateMipmap(GL_TEXTURE_2D);
    db_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return init_layers(context, texturing_shader, state);
}

static void draw_texturing(const struct db_scene_state *state) {
    db_gl.Uniform4f(state->parameters, state->phase, 0.5f * state->phase, 0, 0);
    db_drawing_cover_rows(SIZE, SIZE, SIZE * TEXTURE_LAYERS * state->work / 100);
}

const struct db_scene db_scene_texturing = {"texturing", SIZE, init_texturing, draw_texturing};

/* A point that has escaped keeps iterating, held in range, so every pixel of every frame costs the same. */
static const char mandelbrot_shader[] = "uniform vec4 u_parameters;\n"
                                        "varying vec2 v_place;\n"
                                        "void main() {\n"
                                        "    vec2 c = (v_place - 0.5) * u_parameters.z + u_parameters.xy;\n"
                                        "    vec2 z = c;\n"
                                        "    float inside = 0.0;\n"
                                        "    for (int i = 0; i < ITERATIONS; i++) {\n"
                                        "        vec2 squares = z * z;\n"
                                        "        inside += step(squares.x + squares.y, 4.0);\n"
                                        "        z = vec2(squares.x - squares.y, 2.0 * z.x * z.y) + c;\n"
                                        "        z = clamp(z, -8.0, 8.0);\n"
                                        "    }\n"
                                        "    gl_FragColor = vec4(fract(inside * vec3(0.11, 0.07, 0.03)), 1.0);\n"
                                        "}\n";

static bool init_mandelbrot(const struct db_context *context, struct db_scene_state *state) {
    char fragment[sizeof mandelbrot_shader + sizeof DB_FRAGMENT_PRECISION + 64];
    snprintf(fragment, sizeof fragment, DB_FRAGMENT_PRECISION "#define ITERATIONS %d\n%s",
             (int)(MANDELBROT_ITERATIONS * state->work / 100), mandelbrot_shader);
    db_drawing_use_quad();
    return db_drawing_use_program(context, db_quad_vertex_shader, fragment, &state->parameters);
}

static void draw_mandelbrot(const struct db_scene_state *state) {
    db_gl.Uniform4f(state->parameters, -0.6f, 0, 3 - state->phase, 0);
    db_drawing_cover_rows(SIZE, SIZE, SIZE);
}

const struct db_scene db_scene_mandelbrot = {"mandelbrot", SIZE, init_mandelbrot, draw_mandelbrot};
