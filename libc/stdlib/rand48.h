#pragma once

#include <stdint.h>

/* Steps the 48 bits of `state`, or the library's own if it is NULL, and returns them. */
uint64_t __keel_next48(unsigned short *state);
