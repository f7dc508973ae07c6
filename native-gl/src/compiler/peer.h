#ifndef DB_COMPILER_PEER_H
#define DB_COMPILER_PEER_H

#include <stdbool.h>

/*
 * The line between two launches of this program that take turns on one device. It is an abstract socket, since
 * Android's shell may not make a named pipe.
 */

/* Each returns a socket, or -1 after db_fail(). */
int db_peer_listen(const char *name);
int db_peer_accept(int listener); /* Closes the listener. */
int db_peer_connect(const char *name);

/* Both return false if the other launch has ended. Without a peer (-1) they succeed at once. */
bool db_peer_signal(int peer);
bool db_peer_await(int peer);

#endif
