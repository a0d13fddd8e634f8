/* A float, as ieee.h and those that build on it see one. */
#pragma once

#include <stdint.h>

typedef uint32_t bits;
enum { FRACTION_WIDTH = 23 };
