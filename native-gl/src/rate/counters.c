#include "rate/counters.h"

#include "devbench.h"

#include <sys/syscall.h>

/* The file has no name, so nothing is left behind however we end. */
static int create_nameless_file(void) {
    /* Bionic has no wrapper before API 30. */
    int file = (int)syscall(SYS_memfd_create, "devbench-counters", 0);
    if (file < 0) {
        const char *folder = getenv("TMPDIR");
        char path[4096];
        snprintf(path, sizeof path, "%s/devbench-counters-XXXXXX", folder ? folder : "/tmp");
        file = mkstemp(path);
        if (file < 0) {
            return -1;
        }
        unlink(path);
    }
    fcntl(file, F_SETFD, FD_CLOEXEC);
    return file;
}

bool db_counters_init(struct db_counters *counters) {
    int file = create_nameless_file();
    if (file < 0) {
        return false;
    }
    /* A path, unlike an inherited descriptor, survives launchers that close what they don't know. */
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)getpid(), file);
    void *memory = MAP_FAILED;
    if (ftruncate(file, sizeof *counters->shared) == 0 && setenv(DEVBENCH_VARIABLE_, path, 1) == 0) {
        memory = mmap(NULL, sizeof *counters->shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    }
    if (memory == MAP_FAILED) {
        close(file);
        return false;
    }
    *counters = (struct db_counters){.file = file, .shared = memory};
    counters->shared->magic = DEVBENCH_MAGIC_;
    return true;
}

void db_counters_destroy(struct db_counters *counters) {
    unsetenv(DEVBENCH_VARIABLE_);
    munmap(counters->shared, sizeof *counters->shared);
    close(counters->file);
}

bool db_counters_in_use(const struct db_counters *counters) {
    return __atomic_load_n(&counters->shared->claimed, __ATOMIC_RELAXED) > 0;
}

uint64_t db_counters_total(const struct db_counters *counters) {
    uint32_t claimed = __atomic_load_n(&counters->shared->claimed, __ATOMIC_RELAXED);
    uint64_t total = __atomic_load_n(&counters->shared->shared, __ATOMIC_RELAXED);
    for (uint32_t slot = 0; slot < claimed && slot < DEVBENCH_SLOTS_; slot++) {
        total += __atomic_load_n(&counters->shared->slots[slot].units, __ATOMIC_RELAXED);
    }
    return total;
}
