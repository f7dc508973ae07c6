/*
 * devbench.h: report units of work and timestamps to Device Benchmark. MIT licence.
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
 *     devbench_time("request");    // in one process
 *     devbench_time("handled");    // in the same or another
 *
 *     $ devbench run latency --command ./client --from request --to handled --out results
 *
 * Copy this file into your project; there is nothing to link or to initialise. It works from C99 and C++11, from any
 * number of threads, source files and processes. A unit is one store to a counter that belongs to the calling thread.
 * A timestamp is a reading of the monotonic clock, stored in shared memory. Outside devbench nothing is kept. With
 * DEVBENCH_DISABLE defined, or with a compiler or system that devbench does not measure, the calls compile to nothing.
 *
 * A copy keeps working with every later devbench, and copies of different versions can be linked into one program.
 * Names that end in an underscore are private.
 */
#ifndef DEVBENCH_H
#define DEVBENCH_H

#include <stdint.h>

/* Rises when a function is added. None is ever changed or removed. */
#define DEVBENCH_API_VERSION 1

/* Reports that `count` units of work have been completed. */
static inline void devbench_units(uint64_t count);

/* Reports that one unit of work has been completed. */
static inline void devbench_unit(void) {
    devbench_units(1);
}

/* Reports that `tag` happens now, in the iteration `id`. Iterations that overlap in time need ids that differ. */
static inline void devbench_time_of(const char *tag, uint64_t id);

/* Reports that `tag` happens now. */
static inline void devbench_time(const char *tag) {
    devbench_time_of(tag, 0);
}

/* Returns 1 when devbench takes this program's units or timestamps, and 0 otherwise. */
static inline int devbench_measuring(void);

#if defined(DEVBENCH_DISABLE) || !defined(__linux__) || !defined(__GNUC__)

static inline void devbench_units(uint64_t count) {
    (void)count;
}

static inline void devbench_time_of(const char *tag, uint64_t id) {
    (void)tag;
    (void)id;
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
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/*
 * The file that this variable names has the layout below. Programs keep old copies of this header, so never change it:
 * anything new gets a variable, a magic number and a file of its own.
 */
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

#ifdef __cplusplus
#define DEVBENCH_CAST_(type, memory) static_cast<type>(memory)
#else
#define DEVBENCH_CAST_(type, memory) (memory)
#endif

/* Maps the file that a variable names, if it begins with the magic number. */
static inline void *devbench_map_(const char *variable, uint32_t expected, size_t size) {
    const char *path = getenv(variable);
    int caller_errno = errno;
    int file = path ? open(path, O_RDWR) : -1;
    void *memory = MAP_FAILED;
    if (file >= 0) {
        uint32_t magic = 0;
        if (read(file, &magic, sizeof magic) > 0 && magic == expected) {
            memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        }
        close(file);
    }
    if (memory == MAP_FAILED && path) {
        fprintf(stderr, "devbench.h: cannot use %s, which %s names; run as the same user as devbench\n", path,
                variable);
    }
    errno = caller_errno;
    return memory == MAP_FAILED ? NULL : memory;
}

static inline void devbench_attach_(void) {
    void *memory = devbench_map_(DEVBENCH_VARIABLE_, DEVBENCH_MAGIC_, sizeof(struct devbench_counters_));
    devbench_this_process_()->counters = DEVBENCH_CAST_(struct devbench_counters_ *, memory);
    if (memory) {
        pthread_atfork(NULL, NULL, devbench_forked_);
    }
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

/* The layout of the file of timestamps must never change either. */
#define DEVBENCH_TIMES_VARIABLE_ "DEVBENCH_TIMES"
#define DEVBENCH_TIMES_MAGIC_ 0x44425431u
#define DEVBENCH_TAG_SIZE_ 64u
#define DEVBENCH_STAMPS_ 1048576u

struct __attribute__((aligned(16))) devbench_stamp_ {
    uint64_t id;
    int64_t ns; /* 0 until the stamp is whole */
};

struct __attribute__((aligned(128))) devbench_track_ {
    char tag[DEVBENCH_TAG_SIZE_];
    uint32_t claimed;
    struct devbench_stamp_ stamps[DEVBENCH_STAMPS_];
};

struct devbench_times_ {
    uint32_t magic;
    uint32_t has_other;
    char other[DEVBENCH_TAG_SIZE_];   /* the first tag that was not asked for, which may be a misspelling */
    struct devbench_track_ tracks[2]; /* the starts and the ends */
};

#ifndef CLOCK_MONOTONIC
/* Strict ISO C hides the declaration. This symbol fills in two longs, and clock 1 is monotonic. */
extern int devbench_clock_gettime_(int, void *) __asm__("clock_gettime");
#endif

static inline int64_t devbench_now_(void) {
#ifdef CLOCK_MONOTONIC
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    struct {
        long tv_sec;
        long tv_nsec;
    } now;
    devbench_clock_gettime_(1, &now);
#endif
    return INT64_C(1000000000) * now.tv_sec + now.tv_nsec;
}

static inline struct devbench_times_ **devbench_times_of_process_(void) {
    static struct devbench_times_ *times;
    return &times;
}

static inline void devbench_attach_times_(void) {
    void *memory = devbench_map_(DEVBENCH_TIMES_VARIABLE_, DEVBENCH_TIMES_MAGIC_, sizeof(struct devbench_times_));
    *devbench_times_of_process_() = DEVBENCH_CAST_(struct devbench_times_ *, memory);
}

static inline struct devbench_times_ *devbench_attached_times_(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, devbench_attach_times_);
    return *devbench_times_of_process_();
}

/* Returns a stamp that lacks only its time, or NULL if the tag is not asked for or there is no more room. */
static inline struct devbench_stamp_ *devbench_claim_(struct devbench_times_ *times, const char *tag, uint64_t id) {
    struct devbench_track_ *track = &times->tracks[strcmp(tag, times->tracks[0].tag) != 0];
    uint32_t index = DEVBENCH_STAMPS_;
    if (strcmp(tag, track->tag) != 0) {
        if (!__atomic_load_n(&times->has_other, __ATOMIC_RELAXED) &&
            !__atomic_exchange_n(&times->has_other, 1u, __ATOMIC_RELAXED)) {
            snprintf(times->other, sizeof times->other, "%.63s", tag);
        }
    } else if (__atomic_load_n(&track->claimed, __ATOMIC_RELAXED) < DEVBENCH_STAMPS_) {
        index = __atomic_fetch_add(&track->claimed, 1u, __ATOMIC_RELAXED);
    }
    if (index >= DEVBENCH_STAMPS_) {
        return NULL;
    }
    track->stamps[index].id = id;
    return &track->stamps[index];
}

/* An end reads the clock first and a start reads it last, so that our own work lies outside of the interval. */
static inline void devbench_time_of(const char *tag, uint64_t id) {
    int64_t ns = devbench_now_();
    struct devbench_times_ *times = devbench_attached_times_();
    struct devbench_stamp_ *stamp = times ? devbench_claim_(times, tag, id) : NULL;
    if (stamp) {
        __atomic_store_n(&stamp->ns, stamp < times->tracks[1].stamps ? devbench_now_() : ns, __ATOMIC_RELEASE);
    }
}

static inline int devbench_measuring(void) {
    return devbench_attached_() != NULL || devbench_attached_times_() != NULL;
}

#endif
#endif
