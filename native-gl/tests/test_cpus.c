#include <unistd.h>

#include "check.h"
#include "load/cpus.h"

/* Runs `layout` in an empty folder, which then stands for /sys/fs/cgroup; its file "self" for /proc/self/cgroup. */
static double quota_of(const char *layout) {
    char folder[] = "cgroup-XXXXXX";
    char text[512];
    CHECK(mkdtemp(folder));
    snprintf(text, sizeof text, "cd %s && %s", folder, layout);
    CHECK(system(text) == 0);
    snprintf(text, sizeof text, "%s/self", folder);
    double quota = db_cpu_quota(text, folder);
    snprintf(text, sizeof text, "rm -r %s", folder);
    CHECK(system(text) == 0);
    return quota;
}

static void should_find_the_tightest_limit(void) {
    CHECK(quota_of("true") == 0);
    CHECK(quota_of("echo 0::/ >self; echo max 100000 >cpu.max") == 0);
    CHECK(quota_of("echo 0::/ >self; echo 250000 100000 >cpu.max") == 2.5);
    CHECK(quota_of("echo 0::/pod/box >self; mkdir -p pod/box; echo 300000 100000 >pod/cpu.max;"
                   "echo 400000 100000 >pod/box/cpu.max") == 3);
}

static void should_read_version_1_and_a_container_that_sees_the_hosts_path(void) {
    CHECK(quota_of("printf '5:cpuset:/\\n4:cpuacct,cpu:/docker/abc\\n' >self; mkdir cpu;"
                   "echo 200000 >cpu/cpu.cfs_quota_us; echo 100000 >cpu/cpu.cfs_period_us") == 2);
    CHECK(quota_of("echo 4:cpu:/ >self; mkdir cpu;"
                   "echo -1 >cpu/cpu.cfs_quota_us; echo 100000 >cpu/cpu.cfs_period_us") == 0);
}

static bool claim(struct db_cpus *cpus, double quota) {
    cpu_set_t allowed;
    return db_cpus_allowed(&allowed, "/proc/self/status", "/sys/devices/system/cpu/online") &&
           db_cpus_claim(cpus, allowed, quota);
}

/* The kernel's own answer is one core here, as if it had parked all the others. */
static void should_count_the_cores_that_a_phone_has_parked(void) {
    int own = sched_getcpu();
    cpu_set_t allowed;
    CHECK(db_cpu_pin(own));
    CHECK(system("printf 'Cpus_allowed:\\tff\\nCpus_allowed_list:\\t0-3,5,7-4000\\nMems_allowed_list:\\t4\\n' >status;"
                 "echo 0-7 >online") == 0);
    CHECK(db_cpus_allowed(&allowed, "status", "online"));
    for (int id = 0; id < CPU_SETSIZE; id++) {
        CHECK(!CPU_ISSET(id, &allowed) == !(id <= 3 || id == 5 || id == 7 || id == own));
    }
    CHECK(unlink("status") == 0 && unlink("online") == 0);
    CHECK(db_cpus_allowed(&allowed, "status", "online") && CPU_COUNT(&allowed) == 1);
}

static void should_keep_to_the_processors_that_the_quota_pays_for(void) {
    static struct db_cpus cpus;
    CHECK(claim(&cpus, 100000));
    int all = cpus.count;
    CHECK(all >= 1 && cpus.capacity == all);
    CHECK(!claim(&cpus, 0.5));
    CHECK_CONTAINS(db_failure(), "limited to 0.50 processors");
    CHECK(claim(&cpus, 1.5));
    CHECK(cpus.count == 1 && cpus.capacity == (all > 1 ? 1.5 : 1));
    /* The narrowed affinity mask now decides. */
    CHECK(claim(&cpus, 0));
    CHECK(cpus.count == 1 && cpus.capacity == 1);
}

int main(void) {
    should_find_the_tightest_limit();
    should_read_version_1_and_a_container_that_sees_the_hosts_path();
    should_keep_to_the_processors_that_the_quota_pays_for();
    should_count_the_cores_that_a_phone_has_parked();
    return 0;
}
