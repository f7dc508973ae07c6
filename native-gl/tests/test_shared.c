/* devbench.h where a file in memory cannot be opened by a path, as under the SELinux policy of Android's shell. */
#undef _FORTIFY_SOURCE

#include "check.h"
#include "devbench.h"
#include "rate/counters.h"

static int refusals;

/* Takes the place of the C library's. Nothing here creates a file through it. */
int open(const char *path, int flags, ...) {
    char target[256] = "";
    if (readlink(path, target, sizeof target - 1) > 0 && strstr(target, "/memfd:") == target) {
        refusals++;
        errno = EACCES;
        return -1;
    }
    return openat(AT_FDCWD, path, flags, 0);
}

int main(void) {
    char folder[] = "shared-XXXXXX";
    struct db_counters counters;
    CHECK(mkdtemp(folder) && setenv("TMPDIR", folder, 1) == 0);
    CHECK(db_counters_init(&counters));
    CHECK(rmdir(folder) == 0); /* Nothing was left in it. */
    devbench_units(7);
    CHECK(refusals == 1 && db_counters_total(&counters) == 7);
    db_counters_destroy(&counters);
    return 0;
}
