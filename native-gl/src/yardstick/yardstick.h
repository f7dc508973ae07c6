/*
 * Tells how fast the device is: every processor repeats a small, fixed slice of arithmetic and memory reads.
 *
 * A slice is far shorter than the scheduler's turns, so most slices run undisturbed even beside other programs, and
 * their first quartile follows the processor's own speed. Other load is measured apart from this, by the runner.
 */
#ifndef DB_YARDSTICK_H
#define DB_YARDSTICK_H

#include <stddef.h>
#include <stdint.h>

/* The undisturbed time of slices, given in the order in which they ran. The first third only raises the clock. */
double db_yardstick_slice_ns(int64_t *times_ns, size_t count);

/* How long a thousand slices take when `capacity` processors, as fast as these on average, share them. */
double db_yardstick_ms(const double *slice_ns, int count, double capacity);

#endif
