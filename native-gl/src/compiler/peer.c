#include "compiler/peer.h"

#include <errno.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/failure.h"

static int open_line(const char *name, bool listens) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strnlen(name, sizeof address.sun_path - 1);
    memcpy(address.sun_path + 1, name, length);
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + length);
    int line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool open = line >= 0 && (listens ? bind(line, (struct sockaddr *)&address, size) == 0 && listen(line, 1) == 0
                                      : connect(line, (struct sockaddr *)&address, size) == 0);
    if (!open) {
        db_fail("cannot reach the other side of the pair: %s", strerror(errno));
        close(line);
    }
    return open ? line : -1;
}

int db_peer_listen(const char *name) {
    return open_line(name, true);
}

int db_peer_accept(int listener) {
    int peer = (int)TEMP_FAILURE_RETRY(accept4(listener, NULL, NULL, SOCK_CLOEXEC));
    if (peer < 0) {
        db_fail("cannot hear the other side of the pair: %s", strerror(errno));
    }
    close(listener);
    return peer;
}

int db_peer_connect(const char *name) {
    return open_line(name, false);
}

bool db_peer_signal(int peer) {
    return peer < 0 || TEMP_FAILURE_RETRY(send(peer, "", 1, MSG_NOSIGNAL)) == 1;
}

bool db_peer_await(int peer) {
    char byte;
    return peer < 0 || TEMP_FAILURE_RETRY(recv(peer, &byte, 1, 0)) == 1;
}
