/*
 * Runs a shell command so that none of its descendants outlives us.
 *
 * The command is the child of a keeper process, which adopts every orphan below it and waits on a pipe that only we
 * hold open. However we end, SIGKILL included, the pipe closes and the keeper ends them all, daemons too.
 */
#ifndef DB_KEEPER_H
#define DB_KEEPER_H

#include <stdbool.h>
#include <sys/types.h>

struct db_keeper {
    pid_t pid;
    int lifeline;
    int status; /* becomes readable when the command has ended, and yields its wait status as an int */
};

/* Starts `sh -c command` with the given standard output and error. On failure errno says why. */
bool db_keeper_start(struct db_keeper *keeper, const char *command, int out, int err);

/* Returns once the command and all its descendants are gone. */
void db_keeper_stop(struct db_keeper *keeper);

#endif
