#include "compiler/session.h"

#include "base/clock.h"
#include "base/failure.h"
#include "compiler/disturbance.h"
#include "compiler/inputs.h"
#include "gl/framebuffer.h"

/* The side of the quad in pixels. */
enum { TARGET_SIZE = 16 };

/* A turn goes on until it has measured for this long. */
#define TURN_NS (8 * DB_NS_PER_MS)
/* Iterations shorter than QUICK_NS would feel the CPU caches that other cases left, so they first run unmeasured. */
#define QUICK_NS (15 * DB_NS_PER_MS)
#define WARM_UP_NS (3 * DB_NS_PER_MS)

#define DUMMY_VERTEX(header, in, out)                                                                                  \
    header in " vec4 a_corner${NAME};\n" out " vec2 v_place${NAME};\n"                                                 \
              "void main() {\n"                                                                                        \
              "    v_place${NAME} = a_corner${NAME}.xy;\n"                                                             \
              "    gl_Position = a_corner${NAME} * ${NUMBER};\n"                                                       \
              "}\n"
#define DUMMY_FRAGMENT(header, in, color)                                                                              \
    header in " vec2 v_place${NAME};\n"                                                                                \
              "void main() {\n"                                                                                        \
              "    " color " = vec4(abs(v_place${NAME}), ${NUMBER}, ${NUMBER});\n"                                     \
              "}\n"

static const struct db_shader dummies[DB_LANGUAGE_COUNT][2] = {
    [DB_GLSL_ES] = {{DB_VERTEX, DUMMY_VERTEX("", "attribute", "varying")},
                    {DB_FRAGMENT, DUMMY_FRAGMENT("precision mediump float;\n", "varying", "gl_FragColor")}},
    [DB_GLSL_CORE] = {{DB_VERTEX, DUMMY_VERTEX("#version 150\n", "in", "out")},
                      {DB_FRAGMENT, DUMMY_FRAGMENT("#version 150\nout vec4 color;\n", "in", "color")}},
    [DB_GLSL_COMPATIBILITY] = {{DB_VERTEX, DUMMY_VERTEX("", "attribute", "varying")},
                               {DB_FRAGMENT, DUMMY_FRAGMENT("", "varying", "gl_FragColor")}},
};

static bool iterate(struct db_session *session, struct db_timing *timing) {
    struct db_variant variant = db_variant_of(session->seed, session->of, session->iteration++);
    bool measured = db_iteration_measure(&session->context, session->of, variant, timing);
    session->latest_ns = db_timing_total_ns(timing);
    return measured;
}

bool db_session_init(struct db_session *session, const struct db_common_options *options, enum db_language language) {
    *session = (struct db_session){.seed = db_variant_seed()};
    struct db_framebuffer target;
    if (!db_context_init_for(&session->context, options, language) ||
        !db_framebuffer_init(&target, TARGET_SIZE, TARGET_SIZE)) {
        return false;
    }
    db_inputs_init(&session->context);
    const struct db_case dummy = {.name = "warm-up", .shaders = dummies[language], .count = 2, .language = language};
    struct db_timing unused;
    if (!db_iteration_measure(&session->context, &dummy, db_variant_of(session->seed, &dummy, 0), &unused)) {
        return db_fail("in the warm-up, %s", db_failure());
    }
    return true;
}

static bool allows_cache(const struct db_case *of) {
    return of->kind == DB_CASE_CACHE || of->kind == DB_CASE_WHITESPACE;
}

bool db_session_choose(struct db_session *session, const struct db_case *of) {
    if (session->of == of) {
        return true;
    }
    session->of = of;
    session->latest_ns = 0;
    if (allows_cache(of)) {
        struct db_timing unused;
        if (!iterate(session, &unused)) {
            return false;
        }
        db_sleep_until_ns(db_now_ns() + DB_CACHE_WRITE_NS);
        session->latest_ns = 0;
    }
    return true;
}

/* It tells a slow case from a quick one, so that a slow case's first turn needs no warm-up. */
static bool rehearse(struct db_session *session) {
    struct db_timing unused;
    bool done = iterate(session, &unused);
    /* A first compilation, and one beside others, may take twice as long. A quick case must not pass for slow. */
    session->latest_ns /= 2;
    return done;
}

bool db_session_take_turn(struct db_session *session, struct db_turn_request request, struct db_turn *turn) {
    *turn = (struct db_turn){.probe_ns = db_probe_before_ns(db_probe_ns, request.probe_limit_ns)};
    if (request.most_samples == 0) {
        /* Choosing a case that allows the cache has compiled it already. */
        return !request.rehearses || allows_cache(session->of) || rehearse(session);
    }
    if (turn->probe_ns > request.probe_limit_ns) {
        return true;
    }
    int64_t warm = db_now_ns() + WARM_UP_NS;
    while (!request.cold && session->latest_ns < QUICK_NS && db_now_ns() < warm) {
        if (!iterate(session, &turn->timings[0])) {
            return false;
        }
    }
    int64_t start = db_now_ns();
    do {
        if (!iterate(session, &turn->timings[turn->count++])) {
            return false;
        }
    } while (turn->count < request.most_samples && turn->count < DB_TURN_SAMPLES && db_now_ns() < start + TURN_NS);
    int64_t after_ns = db_probe_after_ns(db_probe_ns, request.probe_limit_ns, db_now_ns() - start);
    turn->probe_ns = after_ns > turn->probe_ns ? after_ns : turn->probe_ns;
    return true;
}
