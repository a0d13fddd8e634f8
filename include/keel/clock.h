/* The clock behind clock, time, gettimeofday and std::chrono. */
#ifndef KEEL_CLOCK_H
#define KEEL_CLOCK_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the microseconds since start-up or soon after, and never less than it returned before. On
 * a part, the program defines it. A board has a default, which starts two of its timers at the
 * first call. Context: wherever the program asks the time, and in a panic with interrupts masked.
 * Cost:    the default reads those timers with interrupts masked.
 * Failure: on a part, a program that asks the time and does not define this fails to link. */
uint64_t keel_clock_us(void);

#ifdef __cplusplus
}
#endif
#endif
