/* A double, as ieee.h and those that build on it see one. */
#pragma once

#include <stdint.h>

typedef uint64_t bits;
typedef uint32_t half_bits;
enum { FRACTION_WIDTH = 52 };
