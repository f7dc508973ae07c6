#include "compiler/disturbance.h"

#include "base/clock.h"

/* A busy sibling thread makes the loop 1.5 to 2 times slower; an idle machine stays below 1.4. */
#define SLOW 1.4
#define PATIENCE_NS (5 * DB_NS_PER_S)
#define WAIT_FOR_CALM_NS (20 * DB_NS_PER_MS)

/* A slow spell that is over within this fraction of a turn's length says little about the turn. */
enum { BRIEF = 16 };

enum { ROUNDS = 240000 };

/* Independent chains that fill the core's execution units, as a compiler does; one chain would not feel a sibling. */
static void spin(unsigned rounds) {
    unsigned long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6;
    for (unsigned i = 0; i < rounds; i++) {
        a += i;
        b ^= i;
        c -= i;
        d += a;
        e ^= b;
        f += c;
        __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f));
    }
}

int64_t db_probe_ns(void) {
    spin(ROUNDS / 4);
    int64_t start = db_now_ns();
    spin(ROUNDS);
    return db_now_ns() - start;
}

static int64_t await_calm(db_probe *probe, int64_t limit_ns, int64_t patience_ns) {
    int64_t end = db_now_ns() + patience_ns;
    int64_t probe_ns;
    do {
        probe_ns = probe();
    } while (probe_ns > limit_ns && db_now_ns() < end);
    return probe_ns;
}

int64_t db_probe_before_ns(db_probe *probe, int64_t limit_ns) {
    return await_calm(probe, limit_ns, WAIT_FOR_CALM_NS);
}

int64_t db_probe_after_ns(db_probe *probe, int64_t limit_ns, int64_t turn_ns) {
    return await_calm(probe, limit_ns, turn_ns / BRIEF < WAIT_FOR_CALM_NS ? turn_ns / BRIEF : WAIT_FOR_CALM_NS);
}

int64_t db_disturbance_limit_ns(const struct db_disturbance *disturbance) {
    bool judging = disturbance->fastest_ns > 0 && disturbance->lost_ns < PATIENCE_NS;
    return judging ? (int64_t)(SLOW * (double)disturbance->fastest_ns) : INT64_MAX;
}

enum db_conditions db_disturbance_judge(struct db_disturbance *disturbance, int64_t probe_ns, int64_t turn_ns,
                                        int64_t elapsed_ns) {
    if (probe_ns > db_disturbance_limit_ns(disturbance)) {
        disturbance->lost_ns += turn_ns;
        return DB_DISTURBED;
    }
    bool reveals = SLOW * (double)probe_ns < (double)disturbance->fastest_ns && elapsed_ns < PATIENCE_NS;
    if (disturbance->fastest_ns == 0 || probe_ns < disturbance->fastest_ns) {
        disturbance->fastest_ns = probe_ns;
    }
    if (reveals) {
        disturbance->lost_ns = elapsed_ns;
    }
    return reveals ? DB_DISTURBED_UNTIL_NOW : DB_UNDISTURBED;
}
