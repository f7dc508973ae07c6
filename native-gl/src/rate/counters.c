#include "rate/counters.h"

#include "devbench.h"
#include "workload/shared.h"

bool db_counters_init(struct db_counters *counters) {
    counters->shared = db_share(DEVBENCH_VARIABLE_, sizeof *counters->shared, &counters->file);
    if (counters->shared) {
        counters->shared->magic = DEVBENCH_MAGIC_;
    }
    return counters->shared != NULL;
}

void db_counters_destroy(struct db_counters *counters) {
    db_unshare(DEVBENCH_VARIABLE_, counters->shared, sizeof *counters->shared, counters->file);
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
