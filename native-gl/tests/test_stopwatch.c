#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "check.h"
#include "compiler/stopwatch.h"

static int64_t between(int64_t queued_ns, int64_t helpers_ns) {
    return db_stopwatch_between_ns((struct db_stopwatch){1000, 50, 7},
                                   (struct db_stopwatch){1100, 50 + queued_ns, 7 + helpers_ns});
}

static void work_for_100_ms(void) {
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 10;) {
    }
}

int main(void) {
    CHECK(between(0, 0) == 100);
    CHECK(between(40, 0) == 60);
    CHECK(between(40, 30) == 90);
    CHECK(between(40, 70) == 100);
    CHECK(between(400, 0) == 100);
    if (access("/proc/self/schedstat", R_OK) != 0) {
        return 0;
    }

    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    CHECK(sched_setaffinity(0, sizeof one, &one) == 0);
    pid_t neighbour = fork();
    if (neighbour == 0) {
        for (alarm(60);;) {
            work_for_100_ms();
        }
    }
    db_stopwatch_leave_out_others();
    struct db_stopwatch start = db_stopwatch_start();
    work_for_100_ms();
    int64_t own_ns = db_stopwatch_read_ns(start);
    int64_t wall_ns = db_now_ns() - start.wall_ns;
    kill(neighbour, SIGKILL);
    waitpid(neighbour, NULL, 0);

    CHECK(own_ns > 90 * DB_NS_PER_MS);
    CHECK(own_ns < wall_ns - 30 * DB_NS_PER_MS);
    return 0;
}
