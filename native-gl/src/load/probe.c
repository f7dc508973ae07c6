#include "load/probe.h"

#include "base/clock.h"
#include "base/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STEPS_PER_UNIT = 50000, /* about 0.1 ms */
    LOWEST_PRIORITY = 19,
    AUTOGROUP_TRIES = 10,
    AUTOGROUP_RETRY_MS = 110,
    START_LIMIT_MS = 20000,
};

struct db_probe_core {
    _Alignas(128) _Atomic int64_t work;
    _Atomic int64_t cpu_ns;
    atomic_bool started;
    int id;
    uint64_t state;
};

/* Each step needs the last one's result and no memory, so its speed hardly depends on what other cores are doing. */
static uint64_t work_one_unit(uint64_t state) {
    for (int step = 0; step < STEPS_PER_UNIT; step++) {
        state = (state ^ (state >> 29)) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return state;
}

static void *spin(void *argument) {
    struct db_probe_core *core = argument;
    db_cpu_pin(core->id);
    atomic_store(&core->started, true);
    /* On Linux both act on the calling thread. Nice is the fallback where a sandbox refuses the idle class. */
    setpriority(PRIO_PROCESS, 0, LOWEST_PRIORITY);
    sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    for (int64_t work = 1;; work++) {
        core->state = work_one_unit(core->state | 1);
        atomic_store_explicit(&core->cpu_ns, db_cpu_time_ns(), memory_order_relaxed);
        atomic_store_explicit(&core->work, work, memory_order_relaxed);
        /* A core that is parked refuses its thread, or sends it elsewhere. */
        if (sched_getcpu() != core->id) {
            db_cpu_pin(core->id);
        }
        /* The idle class gives way at once only within its own scheduling group. */
        sched_yield();
    }
    return NULL;
}

/*
 * With autogroups, sessions share a processor equally whatever their threads' priorities, so the probe would take half
 * of it from a workload in another session, such as a media server. It gets a session of its own with the least weight.
 */
static void yield_to_other_sessions(void) {
    int file = open("/proc/self/autogroup", O_WRONLY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    if (setsid() > 0) {
        /* Without privileges the kernel takes ten such writes a second from the whole system. */
        for (int tries = 0; tries < AUTOGROUP_TRIES && write(file, "19", 2) < 0 && errno == EAGAIN; tries++) {
            poll(NULL, 0, AUTOGROUP_RETRY_MS);
        }
    }
    close(file);
}

static _Noreturn void run_threads(struct db_probe *probe, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "devbench-probe");
    if (getppid() != parent) {
        _exit(1);
    }
    yield_to_other_sessions();
    for (int index = 0; index < probe->count; index++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, spin, &probe->cores[index]) != 0) {
            _exit(1);
        }
    }
    for (;;) {
        pause();
    }
}

static bool has_ended(const struct db_probe *probe) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)probe->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static bool await_threads(const struct db_probe *probe) {
    int started = 0;
    for (int waited = 0; started < probe->count && waited < START_LIMIT_MS && !has_ended(probe);) {
        if (atomic_load(&probe->cores[started].started)) {
            started++;
        } else {
            poll(NULL, 0, 1);
            waited++;
        }
    }
    return started == probe->count;
}

bool db_probe_start(struct db_probe *probe, const struct db_cpus *cpus) {
    size_t size = (size_t)cpus->count * sizeof *probe->cores;
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return db_fail("cannot start the load probe: %s", strerror(errno));
    }
    *probe = (struct db_probe){.count = cpus->count, .cores = memory};
    for (int index = 0; index < cpus->count; index++) {
        probe->cores[index].id = cpus->ids[index];
    }
    pid_t parent = getpid();
    probe->pid = fork();
    if (probe->pid == 0) {
        run_threads(probe, parent);
    }
    if (probe->pid < 0 || !await_threads(probe)) {
        db_fail("cannot start the %d threads of the load probe. Check the device's limit on processes.", cpus->count);
        db_probe_stop(probe);
        return false;
    }
    return true;
}

void db_probe_stop(struct db_probe *probe) {
    if (probe->pid > 0) {
        kill(probe->pid, SIGKILL);
        waitpid(probe->pid, NULL, 0);
    }
    munmap(probe->cores, (size_t)probe->count * sizeof *probe->cores);
}

void db_probe_begin(const struct db_probe *probe, struct db_probe_reading *phase) {
    phase->time_ns = db_now_ns();
    for (int index = 0; index < probe->count; index++) {
        phase->work[index] = atomic_load(&probe->cores[index].work);
        phase->cpu_ns[index] = atomic_load(&probe->cores[index].cpu_ns);
    }
}

bool db_probe_end(const struct db_probe *probe, struct db_probe_reading *phase) {
    phase->time_ns = db_now_ns() - phase->time_ns;
    for (int index = 0; index < probe->count; index++) {
        phase->work[index] = atomic_load(&probe->cores[index].work) - phase->work[index];
        phase->cpu_ns[index] = atomic_load(&probe->cores[index].cpu_ns) - phase->cpu_ns[index];
    }
    if (has_ended(probe)) {
        return db_fail(
            "something on the device killed the load probe. Check its log for a low-memory or CPU-use killer.");
    }
    return true;
}
