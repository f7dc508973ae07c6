#include "base/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/failure.h"

enum { MAX_CHILDREN = 16 };

static const int ending_signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
static atomic_int children[MAX_CHILDREN];

void db_watch_kill_children(void) {
    for (size_t i = 0; i < MAX_CHILDREN; i++) {
        pid_t child = children[i];
        if (child > 0) {
            kill(-child, SIGKILL);
        }
    }
}

static void on_ending_signal(int number) {
    db_watch_kill_children();
    _exit(128 + number);
}

static void handle_ending_signals(void (*handler)(int)) {
    for (size_t i = 0; i < DB_COUNT(ending_signals); i++) {
        signal(ending_signals[i], handler);
    }
}

void db_watch_signals(void) {
    handle_ending_signals(on_ending_signal);
    /* An ignored SIGCHLD is inherited across exec, and would take the children's statuses away. */
    signal(SIGCHLD, SIG_DFL);
}

static void *await_closed_stdin(void *unused) {
    (void)unused;
    char ignored[64];
    ssize_t count;
    do {
        count = read(STDIN_FILENO, ignored, sizeof ignored);
    } while (count > 0 || (count < 0 && errno == EINTR));
    on_ending_signal(SIGHUP);
    return NULL;
}

bool db_watch_stdin(void) {
    pthread_t thread;
    int error = pthread_create(&thread, NULL, await_closed_stdin, NULL);
    if (error != 0) {
        return db_fail("cannot watch standard input: %s", strerror(error));
    }
    pthread_detach(thread);
    return true;
}

static void become_child(pid_t parent) {
    for (size_t i = 0; i < MAX_CHILDREN; i++) {
        children[i] = 0;
    }
    handle_ending_signals(SIG_DFL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(DB_EXIT_FAILURE);
    }
    int nothing = open("/dev/null", O_RDONLY);
    if (nothing > STDIN_FILENO) {
        dup2(nothing, STDIN_FILENO);
        close(nothing);
    }
}

pid_t db_watch_fork(void) {
    size_t slot = 0;
    while (slot < MAX_CHILDREN && children[slot] != 0) {
        slot++;
    }
    if (slot == MAX_CHILDREN) {
        db_fail("cannot watch more than %d processes", MAX_CHILDREN);
        return -1;
    }
    pid_t parent = getpid();
    pid_t child = fork();
    if (child < 0) {
        db_fail("cannot start a process: %s", strerror(errno));
    } else if (child == 0) {
        become_child(parent);
    } else {
        /* Both sides make the group, so that it exists whichever runs first. */
        setpgid(child, child);
        children[slot] = child;
    }
    return child;
}

int db_watch_end_child(pid_t child) {
    kill(-child, SIGKILL);
    for (size_t i = 0; i < MAX_CHILDREN; i++) {
        if (children[i] == child) {
            children[i] = 0;
        }
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}
