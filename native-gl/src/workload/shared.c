#include "workload/shared.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The file has no name, so nothing is left behind however we end. */
static int create_nameless_file(void) {
    /* Bionic has no wrapper before API 30. */
    int file = (int)syscall(SYS_memfd_create, "devbench-shared", 0);
    if (file < 0) {
        const char *folder = getenv("TMPDIR");
        char path[4096];
        snprintf(path, sizeof path, "%s/devbench-shared-XXXXXX", folder ? folder : "/tmp");
        file = mkstemp(path);
        if (file < 0) {
            return -1;
        }
        unlink(path);
    }
    fcntl(file, F_SETFD, FD_CLOEXEC);
    return file;
}

void *db_share(const char *variable, size_t size, int *file) {
    *file = create_nameless_file();
    if (*file < 0) {
        return NULL;
    }
    /* A path, unlike an inherited descriptor, survives launchers that close what they don't know. */
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)getpid(), *file);
    void *memory = MAP_FAILED;
    if (ftruncate(*file, (off_t)size) == 0 && setenv(variable, path, 1) == 0) {
        memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, *file, 0);
    }
    if (memory == MAP_FAILED) {
        close(*file);
        return NULL;
    }
    return memory;
}

void db_unshare(const char *variable, void *memory, size_t size, int file) {
    unsetenv(variable);
    munmap(memory, size);
    close(file);
}
