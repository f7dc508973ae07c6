/* The scenes whose cost is per triangle or per call. Their targets are small, so that pixels cost next to nothing. */
#include <stdlib.h>

#include "base/failure.h"
#include "rate/scene.h"
#include "workload/drawing.h"

enum {
    SIZE = 64,
    MESH_CELLS = 128, /* Along each side. The vertices must fit 16-bit indices. */
    MESH_SIDE = MESH_CELLS + 1,
    MESH_TRIANGLES = 2 * MESH_CELLS * MESH_CELLS,
    TRIANGLES = 500000,
    DRAW_CALLS = 10000,
};

static const char colour_shader[] = "precision mediump float;\n"
                                    "varying vec3 v_colour;\n"
                                    "void main() {\n"
                                    "    gl_FragColor = vec4(v_colour, 1.0);\n"
                                    "}\n";

/* A rippled, lit sheet that lies wholly inside the view, so no triangle is clipped. */
static const char sheet_shader[] = "attribute vec2 a_position;\n"
                                   "uniform vec4 u_parameters;\n"
                                   "varying vec3 v_colour;\n"
                                   "void main() {\n"
                                   "    vec2 slope = abs(fract(a_position * 3.0 + u_parameters.x) - 0.5) - 0.25;\n"
                                   "    vec3 normal = normalize(vec3(slope, 0.5));\n"
                                   "    v_colour = vec3(0.9, 0.7, 0.4) * dot(normal, vec3(0.48, 0.6, 0.64));\n"
                                   "    gl_Position = vec4(a_position, slope.x * slope.y, 1.0);\n"
                                   "}\n";

struct mesh {
    GLfloat pairs[2 * MESH_SIDE * MESH_SIDE];
    uint16_t indices[3 * MESH_TRIANGLES];
};

static void fill_mesh(struct mesh *mesh) {
    for (int vertex = 0; vertex < MESH_SIDE * MESH_SIDE; vertex++) {
        mesh->pairs[2 * vertex] = 2.0f * (GLfloat)(vertex % MESH_SIDE) / MESH_CELLS - 1;
        mesh->pairs[2 * vertex + 1] = 2.0f * (GLfloat)(vertex / MESH_SIDE) / MESH_CELLS - 1;
    }
    static const int corners[] = {0, 1, MESH_SIDE, MESH_SIDE, 1, MESH_SIDE + 1};
    for (size_t i = 0; i < DB_COUNT(mesh->indices); i++) {
        int cell = (int)(i / DB_COUNT(corners));
        mesh->indices[i] =
            (uint16_t)(cell / MESH_CELLS * MESH_SIDE + cell % MESH_CELLS + corners[i % DB_COUNT(corners)]);
    }
}

static bool init_geometry(const struct db_context *context, struct db_scene_state *state) {
    struct mesh *mesh = malloc(sizeof *mesh);
    if (!mesh) {
        return db_fail("no memory for the mesh");
    }
    fill_mesh(mesh);
    db_drawing_use_vertices(mesh->pairs, MESH_SIDE * MESH_SIDE);
    GLuint indices;
    db_gl.GenBuffers(1, &indices);
    db_gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    db_gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof mesh->indices, mesh->indices, GL_STATIC_DRAW);
    free(mesh);
    return db_drawing_use_program(context, sheet_shader, colour_shader, &state->parameters);
}

static void draw_geometry(const struct db_scene_state *state) {
    db_gl.Uniform4f(state->parameters, state->phase, 0, 0, 0);
    for (int64_t left = TRIANGLES * state->work / 100; left > 0; left -= MESH_TRIANGLES) {
        GLsizei triangles = left < MESH_TRIANGLES ? (GLsizei)left : MESH_TRIANGLES;
        db_gl.DrawElements(GL_TRIANGLES, 3 * triangles, GL_UNSIGNED_SHORT, NULL);
    }
}

const struct db_scene db_scene_geometry = {"geometry", SIZE, init_geometry, draw_geometry};

static const char speck_shader[] = "attribute vec2 a_position;\n"
                                   "uniform vec4 u_parameters;\n"
                                   "varying vec3 v_colour;\n"
                                   "void main() {\n"
                                   "    v_colour = u_parameters.zwz;\n"
                                   "    gl_Position = vec4(a_position + u_parameters.xy, 0.0, 1.0);\n"
                                   "}\n";

#define PIXEL (2.0f / SIZE)

static bool init_draw_calls(const struct db_context *context, struct db_scene_state *state) {
    static const GLfloat speck[] = {0, 0, PIXEL, 0, PIXEL / 2, PIXEL};
    db_drawing_use_vertices(speck, 3);
    return db_drawing_use_program(context, speck_shader, colour_shader, &state->parameters);
}

/* A uniform changes between any two calls, so the driver cannot merge them. */
static void draw_draw_calls(const struct db_scene_state *state) {
    for (int64_t call = 0; call < DRAW_CALLS * state->work / 100; call++) {
        GLfloat x = (GLfloat)(call % SIZE) * PIXEL - 1;
        GLfloat y = (GLfloat)(call / SIZE % SIZE) * PIXEL - 1;
        db_gl.Uniform4f(state->parameters, x, y, state->phase, 0.5f);
        db_gl.DrawArrays(GL_TRIANGLES, 0, 3);
    }
}

const struct db_scene db_scene_draw_calls = {"draw-calls", SIZE, init_draw_calls, draw_draw_calls};
