#include "rate/dumpsys.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/failure.h"
#include "base/watch.h"

enum {
    TEXT_SIZE = 4 << 20, /* A window takes about 45 KB. */
    PATIENCE_S = 15,     /* dumpsys gives up on a service after 10 s. */
    NOT_FOUND = 127,
};

bool db_dumpsys_init(struct db_dumpsys *dumpsys) {
    dumpsys->text = calloc(TEXT_SIZE, 1);
    return dumpsys->text || db_fail("no memory for the output of dumpsys");
}

void db_dumpsys_destroy(struct db_dumpsys *dumpsys) {
    free(dumpsys->text);
}

static bool read_answer(int stream, char *text) {
    int64_t deadline_ns = db_now_ns() + PATIENCE_S * DB_NS_PER_S;
    struct pollfd readable = {.fd = stream, .events = POLLIN};
    for (size_t length = 0; length < TEXT_SIZE - 1;) {
        text[length] = '\0';
        int64_t left_ms = (deadline_ns - db_now_ns()) / DB_NS_PER_MS;
        if (left_ms <= 0 || poll(&readable, 1, (int)left_ms) == 0) {
            return db_fail("dumpsys gfxinfo did not answer in %d s", PATIENCE_S);
        }
        ssize_t count = read(stream, text + length, TEXT_SIZE - 1 - length);
        if (count <= 0) {
            return true;
        }
        /* A zero byte would hide the rest of the answer. */
        for (const char *byte = text + length, *end = byte + count; byte < end; byte++) {
            if (*byte != '\0') {
                text[length++] = *byte;
            }
        }
    }
    return db_fail("dumpsys gfxinfo printed more than %d MB", TEXT_SIZE >> 20);
}

bool db_dumpsys_framestats(struct db_dumpsys *dumpsys, const char *package) {
    int answer[2];
    if (pipe2(answer, O_CLOEXEC) != 0) {
        return db_fail("cannot start dumpsys: %s", strerror(errno));
    }
    pid_t child = db_watch_fork();
    if (child == 0) {
        dup2(answer[1], STDOUT_FILENO);
        dup2(answer[1], STDERR_FILENO);
        execlp("dumpsys", "dumpsys", "gfxinfo", package, "framestats", (char *)NULL);
        _exit(NOT_FOUND);
    }
    close(answer[1]);
    bool answered = child > 0 && read_answer(answer[0], dumpsys->text);
    close(answer[0]);
    int status = child > 0 ? db_watch_end_child(child) : 0;
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND) {
        return db_fail("this device has no dumpsys, so it is not Android. Use --command to count a program's units.");
    }
    return answered;
}
