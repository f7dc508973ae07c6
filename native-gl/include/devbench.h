/*
 * devbench.h: report units of work to Device Benchmark. MIT licence.
 *
 *     #include "devbench.h"
 *
 *     while (running) {
 *         decode_one_block();
 *         devbench_unit();
 *     }
 *
 *     $ devbench run unit-rate --command ./decoder --out results
 *
 * Copy this file into your project; there is nothing to link or to initialise. It works from C99 and C++11, from any
 * number of threads, source files and processes. A call is one store to a counter that belongs to the calling thread.
 * Outside devbench the counter is a private variable, and nothing else happens. With DEVBENCH_DISABLE defined, or with
 * a compiler or system that devbench does not measure, the calls compile to nothing.
 *
 * The API is devbench_unit, devbench_units and devbench_measuring. Names that end in an underscore are private.
 */
#ifndef DEVBENCH_H
#define DEVBENCH_H

#include <stdint.h>

#define DEVBENCH_API_VERSION 1

/* Reports that `count` units of work have been completed. */
static inline void devbench_units(uint64_t count);

/* Reports that one unit of work has been completed. */
static inline void devbench_unit(void) {
    devbench_units(1);
}

/* Returns 1 when devbench is counting this program's units, and 0 otherwise. */
static inline int devbench_measuring(void);

#if defined(DEVBENCH_DISABLE) || !defined(__linux__) || !defined(__GNUC__)

static inline void devbench_units(uint64_t count) {
    (void)count;
}

static inline int devbench_measuring(void) {
    return 0;
}

#else

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The file that this variable names has the layout below. Programs keep old copies of this header: never change it. */
#define DEVBENCH_VARIABLE_ "DEVBENCH_COUNTERS"
#define DEVBENCH_MAGIC_ 0x44424331u
#define DEVBENCH_SLOTS_ 255u

/* Aligned to the largest common cache line, so that threads never share one. */
struct __attribute__((aligned(128))) devbench_slot_ {
    uint64_t units;
};

struct devbench_counters_ {
    uint32_t magic;
    uint32_t claimed; /* how many slots threads have asked for; may exceed DEVBENCH_SLOTS_ */
    uint64_t shared;  /* the units of the threads that came too late for a slot */
    struct devbench_slot_ slots[DEVBENCH_SLOTS_];
};

struct devbench_thread_ {
    uint64_t *own; /* the counter that only this thread writes */
    uint64_t unread;
};

struct devbench_process_ {
    pthread_once_t once;
    struct devbench_counters_ *counters;
};

static inline struct devbench_thread_ *devbench_this_thread_(void) {
    static __thread struct devbench_thread_ thread;
    return &thread;
}

static inline struct devbench_process_ *devbench_this_process_(void) {
    static struct devbench_process_ process = {PTHREAD_ONCE_INIT, NULL};
    return &process;
}

/* The child of a fork must not go on writing its parent's slot. */
static inline void devbench_forked_(void) {
    devbench_this_thread_()->own = NULL;
}

static inline void devbench_attach_(void) {
    const char *path = getenv(DEVBENCH_VARIABLE_);
    int caller_errno = errno;
    int file = path ? open(path, O_RDWR) : -1;
    void *memory = MAP_FAILED;
    if (file >= 0) {
        uint32_t magic = 0;
        if (read(file, &magic, sizeof magic) > 0 && magic == DEVBENCH_MAGIC_) {
            memory = mmap(NULL, sizeof(struct devbench_counters_), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        }
        close(file);
    }
    if (memory != MAP_FAILED) {
#ifdef __cplusplus
        devbench_this_process_()->counters = static_cast<struct devbench_counters_ *>(memory);
#else
        devbench_this_process_()->counters = memory;
#endif
        pthread_atfork(NULL, NULL, devbench_forked_);
    } else if (path) {
        fprintf(stderr, "devbench.h: cannot use the counters in %s; run as the same user as devbench\n", path);
    }
    errno = caller_errno;
}

static inline struct devbench_counters_ *devbench_attached_(void) {
    pthread_once(&devbench_this_process_()->once, devbench_attach_);
    return devbench_this_process_()->counters;
}

/* The first call of a thread, and every call of a thread that got no slot. */
static __attribute__((noinline, unused)) void devbench_units_without_slot_(uint64_t count) {
    struct devbench_thread_ *thread = devbench_this_thread_();
    struct devbench_counters_ *counters = devbench_attached_();
    uint32_t slot = DEVBENCH_SLOTS_;
    if (!counters) {
        thread->own = &thread->unread;
        return;
    }
    if (__atomic_load_n(&counters->claimed, __ATOMIC_RELAXED) < DEVBENCH_SLOTS_) {
        slot = __atomic_fetch_add(&counters->claimed, 1u, __ATOMIC_RELAXED);
    }
    if (slot < DEVBENCH_SLOTS_) {
        thread->own = &counters->slots[slot].units;
    }
    __atomic_fetch_add(thread->own ? thread->own : &counters->shared, count, __ATOMIC_RELAXED);
}

static inline void devbench_units(uint64_t count) {
    uint64_t *own = devbench_this_thread_()->own;
    if (__builtin_expect(own != NULL, 1)) {
        __atomic_store_n(own, __atomic_load_n(own, __ATOMIC_RELAXED) + count, __ATOMIC_RELAXED);
    } else {
        devbench_units_without_slot_(count);
    }
}

static inline int devbench_measuring(void) {
    return devbench_attached_() != NULL;
}

#endif
#endif
