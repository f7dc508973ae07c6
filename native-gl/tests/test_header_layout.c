/* What programs with a released devbench.h rely on. If this fails, put the change into a file of its own instead. */
#include <stddef.h>

#include "check.h"
#include "devbench.h"

#define AT(type, member, offset) _Static_assert(offsetof(struct type, member) == (offset), #member)

AT(devbench_counters_, magic, 0);
AT(devbench_counters_, claimed, 4);
AT(devbench_counters_, shared, 8);
AT(devbench_counters_, slots[0].units, 128);
AT(devbench_counters_, slots[1].units, 256);
_Static_assert(sizeof(struct devbench_counters_) == 32768, "counters");

AT(devbench_times_, magic, 0);
AT(devbench_times_, has_other, 4);
AT(devbench_times_, other, 8);
AT(devbench_times_, tracks[0].tag, 128);
AT(devbench_times_, tracks[0].claimed, 192);
AT(devbench_times_, tracks[0].stamps[0].id, 208);
AT(devbench_times_, tracks[0].stamps[0].ns, 216);
AT(devbench_times_, tracks[0].stamps[1].id, 224);
AT(devbench_times_, tracks[1].tag, 16777472);
_Static_assert(sizeof(struct devbench_times_) == 33554816, "times");

int main(void) {
    CHECK(strcmp(DEVBENCH_VARIABLE_, "DEVBENCH_COUNTERS") == 0 && DEVBENCH_MAGIC_ == 0x44424331u);
    CHECK(strcmp(DEVBENCH_TIMES_VARIABLE_, "DEVBENCH_TIMES") == 0 && DEVBENCH_TIMES_MAGIC_ == 0x44425431u);
    return 0;
}
