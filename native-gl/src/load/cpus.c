#include "load/cpus.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/failure.h"

enum { PATH_SIZE = 4096 };

/* Reads up to two numbers from a file. What is missing or a word, such as "max", stays as it was. */
static void read_numbers(const char *folder, const char *name, double *first, double *second) {
    char path[PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        (void)!fscanf(file, "%lf %lf", first, second);
        fclose(file);
    }
}

static double quota_of_group(const char *folder) {
    double quota = 0;
    double period = 0;
    double unused;
    read_numbers(folder, "cpu.max", &quota, &period);
    read_numbers(folder, "cpu.cfs_quota_us", &quota, &unused);
    read_numbers(folder, "cpu.cfs_period_us", &period, &unused);
    return quota > 0 && period > 0 ? quota / period : 0;
}

static double tighter(double limit, double other) {
    return other > 0 && (limit <= 0 || other < limit) ? other : limit;
}

/* Goes up to the mount itself, which is where a container sees its own group whatever the path says. */
static double quota_of_lineage(const char *mount, const char *controller, char *group) {
    double quota = 0;
    for (;;) {
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%s%s%s", mount, controller, group);
        quota = tighter(quota, quota_of_group(folder));
        char *slash = strrchr(group, '/');
        if (!slash) {
            return quota;
        }
        *slash = '\0';
    }
}

double db_cpu_quota(const char *membership, const char *mount) {
    FILE *file = fopen(membership, "re");
    if (!file) {
        return 0;
    }
    double quota = 0;
    char line[PATH_SIZE / 2];
    while (fgets(line, sizeof line, file)) {
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group) {
            continue;
        }
        group[strcspn(group, "\n")] = '\0';
        if (*controllers == '\0') {
            quota = tighter(quota, quota_of_lineage(mount, "", group));
        }
        while (controllers) {
            if (strcmp(strsep(&controllers, ","), "cpu") == 0) {
                quota = tighter(quota, quota_of_lineage(mount, "/cpu", group));
            }
        }
    }
    fclose(file);
    return quota;
}

/* Reads a list such as "0-3,6" from the lines of a file that start with `label`. */
static cpu_set_t read_list(const char *path, const char *label) {
    cpu_set_t listed;
    CPU_ZERO(&listed);
    FILE *file = fopen(path, "re");
    if (!file) {
        return listed;
    }
    char line[PATH_SIZE];
    while (fgets(line, sizeof line, file)) {
        char *rest = strncmp(line, label, strlen(label)) == 0 ? line + strlen(label) : NULL;
        while (rest) {
            unsigned first = 0, last = 0;
            int numbers = sscanf(strsep(&rest, ","), "%9u-%9u", &first, &last);
            for (unsigned id = first; numbers > 0 && id <= (numbers == 2 ? last : first) && id < CPU_SETSIZE; id++) {
                CPU_SET(id, &listed);
            }
        }
    }
    fclose(file);
    return listed;
}

bool db_cpus_allowed(cpu_set_t *allowed, const char *status, const char *online) {
    if (sched_getaffinity(0, sizeof *allowed, allowed) != 0) {
        return db_fail("cannot find the processors: %s", strerror(errno));
    }
    cpu_set_t permitted = read_list(status, "Cpus_allowed_list:");
    cpu_set_t present = read_list(online, "");
    CPU_AND(&permitted, &permitted, &present);
    CPU_OR(allowed, allowed, &permitted);
    return true;
}

bool db_cpus_claim(struct db_cpus *cpus, cpu_set_t allowed, double quota) {
    if (quota > 0 && quota < 1) {
        return db_fail("this container is limited to %.2f processors, so the probe would get the workload throttled. "
                       "Give it at least one.",
                       quota);
    }
    bool limited = quota > 0 && quota < CPU_COUNT(&allowed);
    cpus->count = 0;
    for (int id = 0; id < CPU_SETSIZE; id++) {
        if (limited && cpus->count == (int)quota) {
            CPU_CLR(id, &allowed);
        } else if (CPU_ISSET(id, &allowed)) {
            cpus->ids[cpus->count++] = id;
        }
    }
    cpus->capacity = limited ? quota : cpus->count;
    return !limited || sched_setaffinity(0, sizeof allowed, &allowed) == 0 ||
           db_fail("cannot keep to the %d processors of this container's limit: %s", cpus->count, strerror(errno));
}

bool db_cpu_pin(int id) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(id, &one);
    return sched_setaffinity(0, sizeof one, &one) == 0;
}

int64_t db_cpu_time_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * DB_NS_PER_S + time.tv_nsec;
}
