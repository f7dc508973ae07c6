#ifndef DB_WATCH_H
#define DB_WATCH_H

#include <stdbool.h>
#include <sys/types.h>

/* Sees to it that nothing stays running on the device once the host is gone. */

/* Kills the watched children when this process is told to end, or its output is closed. */
void db_watch_signals(void);

/* Starts a thread that kills the watched children and exits when standard input closes. */
bool db_watch_stdin(void);

/*
 * Like fork(), and the child is watched. It leads a process group of its own, all of which is killed with it; its
 * standard input is /dev/null, and it dies with the calling thread. Returns -1 after db_fail().
 */
pid_t db_watch_fork(void);

/* Kills a watched child's process group, reaps the child and stops watching it. Returns its wait status. */
int db_watch_end_child(pid_t child);

void db_watch_kill_children(void);

#endif
