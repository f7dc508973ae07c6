#include "workload/shared.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __ANDROID__
#define TEMPORARY_FOLDER "/data/local/tmp"
#else
#define TEMPORARY_FOLDER "/tmp"
#endif

enum { LINK_SIZE = 64 };

/* Bionic has no wrapper before API 30. */
static int create_in_memory(void) {
    return (int)syscall(SYS_memfd_create, "devbench-shared", 0);
}

static int create_on_disk(void) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/devbench-shared-XXXXXX", folder ? folder : TEMPORARY_FOLDER);
    int file = mkstemp(path);
    if (file >= 0) {
        unlink(path);
    }
    return file;
}

/* A path, unlike an inherited descriptor, survives launchers that close what they don't know. */
static const char *path_of(int file, char path[LINK_SIZE]) {
    snprintf(path, LINK_SIZE, "/proc/%d/fd/%d", (int)getpid(), file);
    return path;
}

/* The file has no name, so nothing is left behind however we end. */
static int create_nameless_file(void) {
    int file = create_in_memory();
    if (file < 0) {
        return create_on_disk();
    }
    /* On Android's user builds SELinux lets the shell make a file in memory, but not open it by a path. */
    char path[LINK_SIZE];
    int again = open(path_of(file, path), O_RDWR | O_CLOEXEC);
    close(again < 0 ? file : again);
    return again < 0 ? create_on_disk() : file;
}

void *db_share(const char *variable, size_t size, int *file) {
    *file = create_nameless_file();
    if (*file < 0) {
        return NULL;
    }
    fcntl(*file, F_SETFD, FD_CLOEXEC);
    char path[LINK_SIZE];
    void *memory = MAP_FAILED;
    if (ftruncate(*file, (off_t)size) == 0 && setenv(variable, path_of(*file, path), 1) == 0) {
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
