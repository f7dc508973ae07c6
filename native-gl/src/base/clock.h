#ifndef DB_CLOCK_H
#define DB_CLOCK_H

#include <stdint.h>

#define DB_NS_PER_MS INT64_C(1000000)
#define DB_NS_PER_S INT64_C(1000000000)

/* The monotonic clock. */
int64_t db_now_ns(void);

/* Sleeps until db_now_ns() reaches the deadline. An absolute deadline keeps a series of sleeps from drifting. */
void db_sleep_until_ns(int64_t deadline_ns);

#endif
