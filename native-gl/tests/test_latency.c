#include <sys/wait.h>

#include "base/clock.h"
#include "check.h"
#include "devbench.h"
#include "latency/pairs.h"

enum { THREADS = 4, ROUNDS = 500 };

static struct db_stamps stamps;
static int64_t lengths[2 * THREADS * ROUNDS];

/* So that every time from 1000 on lies within the run. */
static void begin(void) {
    if (stamps.shared) {
        db_stamps_destroy(&stamps);
    }
    CHECK(db_stamps_init(&stamps, "a", "b"));
    stamps.begun_ns = 1000;
}

/* A byte at a time, since a read may end anywhere. */
static void print(int stream, const char *text) {
    for (; *text; text++) {
        db_stamps_listen(&stamps, stream, text, 1);
    }
}

/* Sends "a 1000,b 1005" as two lines. */
static bool pair(const char *lines, size_t count) {
    begin();
    print(0, "devbench-time ");
    for (; *lines; lines++) {
        print(0, *lines == ',' ? "\ndevbench-time " : (char[]){*lines, '\0'});
    }
    db_stamps_flush(&stamps);
    return !stamps.refused && db_pair(&stamps, count, lengths);
}

static void refused(const char *lines, size_t count, const char *reason) {
    CHECK(!pair(lines, count));
    CHECK_CONTAINS(db_failure(), reason);
}

static void should_pair_by_time_and_not_by_arrival(void) {
    CHECK(pair("b 1020,b 1107,a 1100,c 1,a 1000,a 1200", 2) && lengths[0] == 20 && lengths[1] == 7);
    CHECK(strcmp(db_stamps_other_tag(&stamps), "c") == 0);
    CHECK(pair("a 1000 7,a 1001 8,b 1003 8,b 1050 7,a 1060 7,b 1061 7", 3));
    CHECK(lengths[0] == 50 && lengths[1] == 2 && lengths[2] == 1);
    CHECK(pair("a 1000,b 1010,a 1010,b 1030,a 1030,b 1060", 3));
    CHECK(lengths[0] == 10 && lengths[1] == 20 && lengths[2] == 30);
    CHECK(pair("a 1000,b 1000", 1) && lengths[0] == 0);
    int64_t before_ns = db_now_ns();
    CHECK(pair("a 1000 4,b now 4", 1) && lengths[0] >= before_ns - 1000 && lengths[0] <= db_now_ns() - 1000);
}

static void should_never_guess(void) {
    refused("a 1000,a 1100,b 1120,a 1200,b 1220", 2, "'a' came again before the 'b' of iteration 1.");
    refused("b 1000,a 1020,b 1100,a 1120,b 1200", 2, "'b' came without a 'a' before it, after 0 iterations");
    refused("a 1000,b 1010,b 1020,a 1100,b 1110", 2, "'b' came without a 'a' before it, after 1 iterations");
    refused("a 1000 1,a 1001 2,b 1002 2,a 1003 3,b 1004 3", 2, "the 'b' of iteration 1 (id 1) never arrived");
    refused("a 1000,b 1010", 2, "the 'a' of iteration 2 of 2 never arrived");
}

static void should_refuse_wrong_lines_and_clocks(void) {
    const char *malformed[] = {"a", "a 1000.5", "a -1000", "a 1000 x", "a 1000 1 2", "a 99999999999999999999999", " "};
    for (size_t index = 0; index < DB_COUNT(malformed); index++) {
        refused(malformed[index], 1, "is not of the form");
    }
    refused("a 999", 1, "is not of this run");
    refused("a 1798000000000000000", 1, "CLOCK_MONOTONIC");
}

static void should_find_timestamps_in_a_log(void) {
    begin();
    print(0, "starting devbench-timer\n12-25 10:00:00.000 I App: devbench-");
    for (int index = 0; index < 3 * DB_LINE_SIZE; index++) {
        print(1, ".");
    }
    print(1, "devbench-time\tb  1042 \r\n");
    print(0, "time a 1000\r50% done\r");
    CHECK(!stamps.refused && db_pair(&stamps, 1, lengths) && lengths[0] == 42);
}

static void *work(void *id) {
    for (int round = 0; round < ROUNDS; round++) {
        devbench_time_of("a", (uintptr_t)id);
        devbench_time("unasked");
        for (int64_t end_ns = db_now_ns() + 1000; db_now_ns() < end_ns;) {
        }
        devbench_time_of("b", (uintptr_t)id);
    }
    return NULL;
}

static void should_lose_no_stamp_of_threads_and_processes(void) {
    begin();
    pid_t child = fork();
    pthread_t threads[THREADS];
    for (uintptr_t index = 0; index < THREADS; index++) {
        CHECK(pthread_create(&threads[index], NULL, work, (void *)(2 * index + (child == 0))) == 0);
    }
    for (int index = 0; index < THREADS; index++) {
        pthread_join(threads[index], NULL);
    }
    if (child == 0) {
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0 && devbench_measuring());
    CHECK(db_pair(&stamps, DB_COUNT(lengths), lengths));
    for (size_t index = 0; index < DB_COUNT(lengths); index++) {
        CHECK(lengths[index] >= 1000);
    }
    CHECK(strcmp(db_stamps_other_tag(&stamps), "unasked") == 0);

    stamps.shared->tracks[DB_END].claimed = DEVBENCH_STAMPS_ - 1;
    devbench_time("b");
    devbench_time("b");
    CHECK(stamps.shared->tracks[DB_END].claimed == DEVBENCH_STAMPS_);
}

static void should_be_harmless_outside_devbench(void) {
    pid_t child = fork();
    if (child == 0) {
        devbench_time("a");
        _exit(devbench_measuring());
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    should_be_harmless_outside_devbench();
    should_pair_by_time_and_not_by_arrival();
    should_never_guess();
    should_refuse_wrong_lines_and_clocks();
    should_find_timestamps_in_a_log();
    should_lose_no_stamp_of_threads_and_processes();
    db_stamps_destroy(&stamps);
    return 0;
}
