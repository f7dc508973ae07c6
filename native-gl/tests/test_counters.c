#include <sys/wait.h>

#include "check.h"
#include "devbench.h"
#include "rate/counters.h"

enum { UNITS = 20000, THREADS = DEVBENCH_SLOTS_ + 20, AT_ONCE = 5 };

static void *work(void *unused) {
    for (int unit = 0; unit < UNITS; unit++) {
        devbench_unit();
    }
    return unused;
}

static void await_success(pid_t child) {
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

/* The header attaches once in a process, so these two run in children. */
static void should_be_harmless_with(const char *variable) {
    pid_t child = fork();
    if (child == 0) {
        CHECK(!variable || setenv(DEVBENCH_VARIABLE_, variable, 1) == 0);
        errno = EDOM;
        work(NULL);
        _exit(errno != EDOM || devbench_measuring());
    }
    await_success(child);
}

static void should_lose_no_unit_across_a_fork(const struct db_counters *counters) {
    CHECK(!db_counters_in_use(counters));
    devbench_units(7);
    CHECK(devbench_measuring() && db_counters_in_use(counters));
    pid_t child = fork();
    work(NULL);
    if (child == 0) {
        _exit(0);
    }
    await_success(child);
    CHECK(counters->shared->claimed == 2);
    CHECK(db_counters_total(counters) == 7 + 2 * UNITS);
}

static void should_lose_no_unit_of_more_threads_than_slots(const struct db_counters *counters) {
    uint64_t before = db_counters_total(counters);
    for (int started = 0; started < THREADS; started += AT_ONCE) {
        pthread_t threads[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++) {
            CHECK(pthread_create(&threads[i], NULL, work, NULL) == 0);
        }
        for (int i = 0; i < AT_ONCE; i++) {
            pthread_join(threads[i], NULL);
        }
    }
    CHECK(db_counters_total(counters) - before == (uint64_t)THREADS * UNITS);
}

int main(void) {
    should_be_harmless_with(NULL);
    should_be_harmless_with("/no/such/file");
    should_be_harmless_with("/dev/null");
    struct db_counters counters;
    CHECK(db_counters_init(&counters));
    should_lose_no_unit_across_a_fork(&counters);
    should_lose_no_unit_of_more_threads_than_slots(&counters);
    db_counters_destroy(&counters);
    return 0;
}
