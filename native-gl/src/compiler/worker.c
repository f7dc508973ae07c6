#include "compiler/worker.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/failure.h"
#include "base/watch.h"
#include "compiler/disk_cache.h"
#include "compiler/pinning.h"
#include "compiler/stopwatch.h"

/* The worker is a copy of this process, so the case is where it is here. */
struct order {
    const struct db_case *of;
    struct db_turn_request request;
};

struct reply {
    bool measured;
    struct db_turn turn;
    char failure[DB_FAILURE_SIZE];
};

enum { TRIES_ON_THE_CORES = 5 };

/* A turn during which the kernel took the worker off its cores is taken again. */
static bool take_turn_on(const cpu_set_t *cores, struct db_session *session, struct db_turn_request request,
                         struct db_turn *turn) {
    for (int tried = 0; tried < TRIES_ON_THE_CORES; tried++) {
        if (!db_cores_pin(cores, DB_PARKED_PATIENCE_NS) || !db_session_take_turn(session, request, turn)) {
            return false;
        }
        if (db_cores_hold(cores)) {
            return true;
        }
    }
    return db_fail("the system took the compiler off its cores in %d turns in a row. Turn off the device's battery "
                   "saver, let it cool, and measure again",
                   TRIES_ON_THE_CORES);
}

static _Noreturn void serve(int socket, const struct db_worker_settings *settings, enum db_language language) {
    /* The crash of a driver is an expected result here, and its core file would be hundreds of megabytes. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (settings->without_others) {
        db_stopwatch_leave_out_others();
    }
    if (settings->wakes_gpu) {
        db_iteration_wake_gpu();
    }
    struct db_session session;
    struct reply reply = {0};
    reply.measured = db_disk_cache_enter(settings->cache_folder, DB_ANDROID_EGL) &&
                     db_session_init(&session, &settings->gl, language);
    struct order order;
    while (TEMP_FAILURE_RETRY(recv(socket, &order, sizeof order, 0)) == (ssize_t)sizeof order) {
        reply.measured = reply.measured && db_session_choose(&session, order.of) &&
                         take_turn_on(&settings->cores, &session, order.request, &reply.turn);
        snprintf(reply.failure, sizeof reply.failure, "%s", db_failure());
        TEMP_FAILURE_RETRY(send(socket, &reply, sizeof reply, MSG_NOSIGNAL));
    }
    _exit(DB_EXIT_OK);
}

static bool start(struct db_worker *worker, const struct db_worker_settings *settings, enum db_language language) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return db_fail("cannot make a socket pair: %s", strerror(errno));
    }
    pid_t process = db_watch_fork();
    if (process == 0) {
        close(ends[0]);
        serve(ends[1], settings, language);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    *worker = (struct db_worker){process, ends[0], language};
    return true;
}

static int end(struct db_worker *worker, const struct db_worker_settings *settings) {
    int status = db_watch_end_child(worker->process);
    close(worker->socket);
    db_disk_cache_remove(settings->cache_folder, worker->process);
    worker->process = 0;
    return status;
}

void db_worker_stop(struct db_worker *worker, const struct db_worker_settings *settings) {
    if (worker->process != 0) {
        end(worker, settings);
    }
}

bool db_worker_ask(struct db_worker *worker, const struct db_worker_settings *settings, const struct db_case *of,
                   struct db_turn_request request) {
    if (worker->language != of->language) {
        db_worker_stop(worker, settings);
    }
    if (worker->process == 0 && !start(worker, settings, of->language)) {
        return false;
    }
    /* If this fails the worker is dead, which collecting its answer finds. */
    send(worker->socket, &(struct order){of, request}, sizeof(struct order), MSG_NOSIGNAL);
    return true;
}

size_t db_worker_await_any(struct db_worker *const workers[], size_t count, const struct db_worker_settings *settings) {
    struct pollfd answers[DB_MOST_AT_WORK] = {{0}};
    for (size_t i = 0; i < count; i++) {
        answers[i] = (struct pollfd){.fd = workers[i]->socket, .events = POLLIN};
    }
    TEMP_FAILURE_RETRY(poll(answers, count, (int)(settings->timeout_s * 1000)));
    size_t first = 0;
    while (first < count && answers[first].revents == 0) {
        first++;
    }
    return first;
}

enum db_turn_outcome db_worker_collect(struct db_worker *worker, const struct db_worker_settings *settings,
                                       struct db_turn *turn) {
    if (db_worker_await_any(&worker, 1, settings) != 0) {
        end(worker, settings);
        db_fail("the driver hung: no answer in %g s (raise --case-timeout if it is only slow)", settings->timeout_s);
        return DB_TURN_HUNG;
    }
    struct reply reply;
    if (TEMP_FAILURE_RETRY(recv(worker->socket, &reply, sizeof reply, 0)) != (ssize_t)sizeof reply) {
        int status = end(worker, settings);
        if (WIFSIGNALED(status)) {
            db_fail("the driver crashed with signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
        } else {
            db_fail("the driver ended the process with status %d", WEXITSTATUS(status));
        }
        return DB_TURN_CRASHED;
    }
    if (!reply.measured) {
        end(worker, settings);
        db_fail("%s", reply.failure);
        return DB_TURN_FAILED;
    }
    *turn = reply.turn;
    return DB_TURN_MEASURED;
}

enum db_turn_outcome db_worker_take_turn(struct db_worker *worker, const struct db_worker_settings *settings,
                                         const struct db_case *of, struct db_turn_request request,
                                         struct db_turn *turn) {
    return db_worker_ask(worker, settings, of, request) ? db_worker_collect(worker, settings, turn) : DB_TURN_FAILED;
}
