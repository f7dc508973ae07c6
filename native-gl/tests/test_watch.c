#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/watch.h"
#include "check.h"

/* A watcher with a child and a grandchild, which all hold `alive` open. The grandchild says when it has started. */
static void run_family(int input, int alive) {
    dup2(input, STDIN_FILENO);
    db_watch_signals();
    pid_t child = db_watch_fork();
    if (child == 0 && fork() == 0) {
        alarm(60);
        CHECK(write(alive, "x", 1) == 1);
    }
    CHECK(child == 0 || db_watch_stdin());
    for (;;) {
        pause();
    }
}

static void should_leave_nothing_running(int signal_number) {
    int input[2], alive[2];
    CHECK(pipe(input) == 0 && pipe(alive) == 0);
    pid_t watcher = fork();
    if (watcher == 0) {
        close(input[1]);
        run_family(input[0], alive[1]);
    }
    close(alive[1]);
    char byte;
    CHECK(read(alive[0], &byte, 1) == 1);
    struct pollfd ended = {.fd = alive[0], .events = POLLIN};
    CHECK(poll(&ended, 1, 200) == 0);
    CHECK(signal_number ? kill(watcher, signal_number) == 0 : close(input[1]) == 0);
    CHECK(poll(&ended, 1, 30000) == 1 && read(alive[0], &byte, 1) == 0);
    int status;
    CHECK(waitpid(watcher, &status, 0) == watcher && WIFEXITED(status) && WEXITSTATUS(status) != 0);
}

int main(void) {
    should_leave_nothing_running(0);
    should_leave_nothing_running(SIGTERM);
    return 0;
}
