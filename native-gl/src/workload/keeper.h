/*
 * Runs a shell command so that none of its descendants outlives us.
 *
 * The command is the child of a keeper process, which adopts every orphan below it and waits on a pipe that only we
 * hold open. However we end, SIGKILL included, the pipe closes and the keeper ends them all, daemons too.
 * What the command starts through a service, such as an app through `am start`, is no descendant and keeps running.
 */
#ifndef DB_KEEPER_H
#define DB_KEEPER_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* For how long a timed command's processes may go on after its shell has ended. */
#define DB_LINGER_S 2

struct db_ending {
    int status; /* of the shell, as from waitpid */
    /* The rest is for a timed command, from when its shell has started up until its last process has ended. */
    bool lingers; /* Some process outlived the shell by DB_LINGER_S, so the figures mean nothing. */
    int64_t wall_ns;
    int64_t cpu_ns;
    int64_t peak_kib; /* of the largest process */
};

struct db_keeper {
    pid_t pid;
    int lifeline;
    int status; /* becomes readable when the command has ended, and yields a struct db_ending */
};

/*
 * Starts `sh -c command` with the given standard output and error. On failure errno says why. A command has ended when
 * its shell has, and a timed one when all its processes have.
 */
bool db_keeper_start(struct db_keeper *keeper, const char *command, bool timed, int out, int err);

/* Returns once the command and all its descendants are gone. */
void db_keeper_stop(struct db_keeper *keeper);

#endif
